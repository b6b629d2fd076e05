add_test(NAME interpreter.handlers_jump COMMAND ${CMAKE_SOURCE_DIR}/tests/handlers_jump.sh $<TARGET_FILE:minijvm>)
