# The conformance cases, and the runner's own tests. The whole matrix takes too long to run after each change:
# every case runs in every mode, and a share of the cases in the other ways to compile.
function(add_conformance_test name)
  add_test(NAME conform.${name}
           COMMAND minijvm-conform --timeout=120 --known-failures=java-tests/known-failures ${ARGN}
           WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
  set_tests_properties(conform.${name} PROPERTIES RUN_SERIAL TRUE)
endfunction()

add_conformance_test(cases --mode=all java-tests)
add_conformance_test(random --mode=all --random=60)
add_conformance_test(compilers --matrix --mode=default --shard=1/11 java-tests)

foreach(topic verdicts cases reports random executed ladder grading sandbox)
  add_test(NAME runner.${topic}
           COMMAND ${CMAKE_SOURCE_DIR}/tests/conform/${topic}.sh $<TARGET_FILE:minijvm-conform>)
  set_tests_properties(runner.${topic} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
