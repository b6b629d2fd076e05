# The interpreter's handlers are generated from src/interp/operations.def by a small C program.
add_executable(generate_handlers src/interp/tools/generate_handlers.c)
set(generated ${CMAKE_BINARY_DIR}/generated)
set(handler_files handlers.inc handler_addresses.inc operation_tables.inc operation_folds.inc)
list(TRANSFORM handler_files PREPEND ${generated}/)
add_custom_command(
  OUTPUT ${handler_files}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND generate_handlers ${generated} ${MINIJVM_FUSED_RUNS}
  DEPENDS generate_handlers
  COMMENT "Generating the interpreter's handlers")
add_custom_target(generated_sources DEPENDS ${handler_files})
add_dependencies(minijvm_interp generated_sources)
target_sources(minijvm_interp PRIVATE ${handler_files})

# gcc would merge the handlers' dispatch jumps, and spends minutes on analyses that gain nothing here.
set(dispatch_options -g0 -Wno-misleading-indentation -fno-stack-protector -fno-tree-vectorize)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  list(APPEND dispatch_options -fno-gcse -fno-crossjumping -fno-tree-tail-merge -fno-tree-pre -fno-code-hoisting
       -fcf-protection=none --param=max-goto-duplication-insns=100)
endif()
if(MINIJVM_SANITIZE) # optimising so many checks in one function takes minutes
  list(APPEND dispatch_options -O0)
endif()
set_source_files_properties(src/interp/interpreter.c PROPERTIES COMPILE_OPTIONS "${dispatch_options}")

# See bench/choose-runs.
add_executable(choose_runs EXCLUDE_FROM_ALL src/interp/tools/choose_runs.c src/interp/operation.c)
target_link_libraries(choose_runs PRIVATE minijvm_util)
add_dependencies(choose_runs minijvm_interp)
