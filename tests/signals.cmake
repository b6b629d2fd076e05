# Shutdown hooks on signals, the thread dump, and the report of a fault.
if(NOT TARGET minijvm)
  return()
endif()
add_test(NAME signals.compile
         COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -d signals ${CMAKE_SOURCE_DIR}/tests/signals/Patient.java)
add_test(NAME signals COMMAND ${CMAKE_SOURCE_DIR}/tests/signals/run.sh $<TARGET_FILE:minijvm> signals)
set_tests_properties(signals.compile PROPERTIES FIXTURES_SETUP signal_classes)
set_tests_properties(signals PROPERTIES FIXTURES_REQUIRED signal_classes TIMEOUT 120)
