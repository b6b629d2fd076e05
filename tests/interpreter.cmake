if(MINIJVM_OPTIMIZER)
  add_test(NAME optimizer.handlers_jump COMMAND ${CMAKE_SOURCE_DIR}/tests/handlers_jump.sh $<TARGET_FILE:minijvm>)
endif()
