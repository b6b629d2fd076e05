# --list and --hex: as commands, and beside javap.
add_test(NAME inspect.commands COMMAND ${CMAKE_SOURCE_DIR}/tests/inspect/run.sh $<TARGET_FILE:minijvm> ${build_jdk})
