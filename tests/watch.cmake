# The trace, the stepper, the page and the lessons. These tests need Node.js; the page's also need `npm ci` and Chromium.
find_program(NODE NAMES node nodejs)
find_program(CHROMIUM NAMES chromium chromium-browser google-chrome)
if(NOT NODE)
  message(STATUS "Node.js is not installed: the tests of watching are left out")
  return()
endif()
set(topics trace source stepper lessons)
if(CHROMIUM AND EXISTS ${CMAKE_SOURCE_DIR}/node_modules/playwright-core)
  list(APPEND topics page)
else()
  message(STATUS "Chromium or playwright-core is not installed: the trace page's tests are left out")
endif()

add_test(NAME watch.compile COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 -g --release 17 -d watch-subjects
                                    ${CMAKE_SOURCE_DIR}/tests/watch/Subjects.java)
set_tests_properties(watch.compile PROPERTIES FIXTURES_SETUP watch_subjects)
foreach(topic IN LISTS topics)
  add_test(NAME watch.${topic} COMMAND ${NODE} ${CMAKE_SOURCE_DIR}/tests/watch/${topic}.test.js)
  set_tests_properties(watch.${topic} PROPERTIES FIXTURES_REQUIRED watch_subjects TIMEOUT 600
    ENVIRONMENT "MINIJVM=${CMAKE_BINARY_DIR}/minijvm;JAVAC=${Java_JAVAC_EXECUTABLE};CHROMIUM=${CHROMIUM}")
endforeach()

add_test(NAME watch.cases
         COMMAND ${CMAKE_SOURCE_DIR}/tests/watch/cases.sh $<TARGET_FILE:minijvm-conform> $<TARGET_FILE:minijvm> 1..10000)
set_tests_properties(watch.cases PROPERTIES RUN_SERIAL TRUE)
