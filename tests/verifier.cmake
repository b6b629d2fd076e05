# --check, the limits on hierarchies, and damaged classes beside java.
get_filename_component(verifier_jdk ${MINIJVM_JNI_INCLUDE} DIRECTORY)
add_test(NAME verifier COMMAND ${CMAKE_SOURCE_DIR}/tests/verifier/run.sh $<TARGET_FILE:minijvm> ${verifier_jdk})
set_tests_properties(verifier PROPERTIES TIMEOUT 300)
add_test(NAME verifier.references
         COMMAND ${CMAKE_SOURCE_DIR}/tests/verifier/references.sh $<TARGET_FILE:minijvm> ${verifier_jdk})
