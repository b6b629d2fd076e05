# The command line beside java's, on the JDK that builds the project.
get_filename_component(test_jdk ${Java_JAVAC_EXECUTABLE} REALPATH)
get_filename_component(test_jdk ${test_jdk}/../.. ABSOLUTE)
set(scripts ${CMAKE_SOURCE_DIR}/tests/launcher)
add_test(NAME launcher.fixtures COMMAND ${scripts}/fixtures.sh ${test_jdk} launcher-fixtures)
add_test(NAME launcher.commands COMMAND ${scripts}/run.sh $<TARGET_FILE:minijvm> ${test_jdk} launcher-fixtures)
set_tests_properties(launcher.fixtures PROPERTIES FIXTURES_SETUP launcher_fixtures)
set_tests_properties(launcher.commands PROPERTIES FIXTURES_REQUIRED launcher_fixtures)
