# The conformance runner, and the benchmark driver that compiles and runs with its parts. Each takes from an
# archive only what it needs.
file(GLOB_RECURSE conform_sources CONFIGURE_DEPENDS src/tools/conform/*.c)
list(FILTER conform_sources EXCLUDE REGEX "/main\\.c$")
add_library(conform_parts STATIC ${conform_sources} $<TARGET_OBJECTS:minijvm_util> $<TARGET_OBJECTS:minijvm_classfile>
            "$<FILTER:$<TARGET_OBJECTS:minijvm_archive>,INCLUDE,/(contents|zip)\\.c>")
target_link_libraries(conform_parts PUBLIC $<TARGET_PROPERTY:minijvm_archive,INTERFACE_LINK_LIBRARIES>)
find_library(MINIJVM_SECCOMP_LIBRARY seccomp REQUIRED) # for the sandbox that grading runs in
target_link_libraries(conform_parts PUBLIC ${MINIJVM_SECCOMP_LIBRARY})
# Two files are built into the program, so that it works from any folder. The compiler does not report them.
set(conform_folder ${CMAKE_SOURCE_DIR}/src/tools/conform)
target_compile_definitions(conform_parts PRIVATE CONFORM_SOURCES="${conform_folder}")
set_source_files_properties(${conform_folder}/compile_server.c PROPERTIES
                            OBJECT_DEPENDS ${conform_folder}/CompileServer.java)
set_source_files_properties(${conform_folder}/ladder/rung.c PROPERTIES OBJECT_DEPENDS ${conform_folder}/ladder/rungs.txt)

add_executable(minijvm-conform src/tools/conform/main.c)
target_link_libraries(minijvm-conform PRIVATE conform_parts)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
add_executable(minijvm-bench ${bench_sources})
target_compile_definitions(minijvm-bench PRIVATE SOURCE_DIR="${CMAKE_SOURCE_DIR}")
target_link_libraries(minijvm-bench PRIVATE conform_parts)
