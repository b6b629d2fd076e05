add_test(NAME include_order COMMAND ${CMAKE_SOURCE_DIR}/tests/include_order.sh ${CMAKE_SOURCE_DIR}/src)
