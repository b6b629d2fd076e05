# The trace, the stepper and the lessons. These tests need Node.js.
find_program(NODE NAMES node nodejs)
if(NOT NODE)
  message(STATUS "Node.js is not installed: the tests of watching are left out")
  return()
endif()
set(topics trace source values handouts stepper lessons)

add_test(NAME watch.compile COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 -g --release 17 -d watch-subjects
                                    ${CMAKE_SOURCE_DIR}/tests/watch/Subjects.java)
set_tests_properties(watch.compile PROPERTIES FIXTURES_SETUP watch_subjects)
foreach(topic IN LISTS topics)
  add_test(NAME watch.${topic} COMMAND ${NODE} ${CMAKE_SOURCE_DIR}/tests/watch/${topic}.test.js)
  set_tests_properties(watch.${topic} PROPERTIES FIXTURES_REQUIRED watch_subjects TIMEOUT 600
    ENVIRONMENT "MINIJVM=${CMAKE_BINARY_DIR}/minijvm;JAVAC=${Java_JAVAC_EXECUTABLE}")
endforeach()

add_test(NAME watch.cases
         COMMAND ${CMAKE_SOURCE_DIR}/tests/watch/cases.sh $<TARGET_FILE:minijvm-conform> $<TARGET_FILE:minijvm> 1..10000)
set_tests_properties(watch.cases PROPERTIES RUN_SERIAL TRUE)
