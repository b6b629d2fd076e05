# The conformance runner, and the benchmark driver that compiles and runs with its parts. Each takes from an
# archive only what it needs.
file(GLOB_RECURSE conform_sources CONFIGURE_DEPENDS src/tools/conform/*.c)
list(FILTER conform_sources EXCLUDE REGEX "/main\\.c$")
add_library(conform_parts STATIC ${conform_sources} $<TARGET_OBJECTS:minijvm_util> $<TARGET_OBJECTS:minijvm_classfile>)
set_source_files_properties(src/tools/conform/compile_server.c PROPERTIES
  OBJECT_DEPENDS ${CMAKE_SOURCE_DIR}/src/tools/conform/CompileServer.java
  COMPILE_DEFINITIONS SERVER_SOURCE="${CMAKE_SOURCE_DIR}/src/tools/conform/CompileServer.java")

add_executable(minijvm-conform src/tools/conform/main.c)
target_link_libraries(minijvm-conform PRIVATE conform_parts)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
add_executable(minijvm-bench ${bench_sources})
target_compile_definitions(minijvm-bench PRIVATE SOURCE_DIR="${CMAKE_SOURCE_DIR}")
target_link_libraries(minijvm-bench PRIVATE conform_parts)
