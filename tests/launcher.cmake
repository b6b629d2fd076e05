# The command line beside java's, on the JDK that builds the project.
set(scripts ${CMAKE_SOURCE_DIR}/tests/launcher)
add_test(NAME launcher.fixtures COMMAND ${scripts}/fixtures.sh ${build_jdk} launcher-fixtures)
add_test(NAME launcher.commands COMMAND ${scripts}/run.sh $<TARGET_FILE:minijvm> ${build_jdk} launcher-fixtures)
add_test(NAME launcher.odd_jdks COMMAND ${scripts}/odd_jdks.sh $<TARGET_FILE:minijvm> ${build_jdk})
add_test(NAME launcher.home COMMAND ${scripts}/home.sh $<TARGET_FILE:minijvm> ${build_jdk})
set_tests_properties(launcher.fixtures PROPERTIES FIXTURES_SETUP launcher_fixtures)
set_tests_properties(launcher.commands PROPERTIES FIXTURES_REQUIRED launcher_fixtures)

add_test(NAME packages COMMAND ${CMAKE_SOURCE_DIR}/tests/packages.sh ${CMAKE_BINARY_DIR})
