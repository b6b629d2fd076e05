# The foreign-function linker. The real java loads the library too, and has no sanitizer's run-time library.
add_library(foreign_tour MODULE ${CMAKE_SOURCE_DIR}/tests/foreign/foreign_tour.c)
set_target_properties(foreign_tour PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror" LINK_OPTIONS "")
add_test(NAME foreign COMMAND ${CMAKE_SOURCE_DIR}/tests/foreign/run.sh $<TARGET_FILE:minijvm> $<TARGET_FILE:foreign_tour>)
set_tests_properties(foreign PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
