# What docs/architecture.md says of the source.
add_test(NAME include_order COMMAND ${CMAKE_SOURCE_DIR}/tests/include_order.sh ${CMAKE_SOURCE_DIR}/src)
add_test(NAME exercise COMMAND ${CMAKE_SOURCE_DIR}/tests/exercise.sh)
