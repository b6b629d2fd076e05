if(NOT MINIJVM_OPTIMIZER)
  return()
endif()

# The optimiser's handlers are generated from src/optimizer/emit/operations.def by a small C program.
add_executable(generate_handlers src/optimizer/emit/generators/generate_handlers.c)
set(generated ${CMAKE_BINARY_DIR}/generated)
set(handler_file_count 8)
foreach(number RANGE 1 ${handler_file_count})
  list(APPEND handler_sources ${generated}/handlers_${number}.c)
endforeach()
set(handler_files ${handler_sources} ${generated}/handler_table.inc ${generated}/operation_tables.inc
    ${generated}/operation_folds.inc ${generated}/vector_computations.inc ${generated}/vector_reductions.inc)
add_custom_command(
  OUTPUT ${handler_files}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND generate_handlers ${generated} ${MINIJVM_FUSED_RUNS} ${handler_file_count}
  DEPENDS generate_handlers
  COMMENT "Generating the optimiser's handlers")
add_custom_target(generated_sources DEPENDS ${handler_files})
add_dependencies(minijvm_optimizer generated_sources)
target_sources(minijvm_optimizer PRIVATE ${handler_files})

# Handlers must end in jumps, not calls, in every kind of build: so they are optimised, and not instrumented.
set(dispatch_options -O2 -g0 -fno-sanitize=all -fno-stack-protector -fno-tree-vectorize -Wno-misleading-indentation)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  # Each way out of a handler keeps a jump of its own, which the processor predicts on its own.
  list(APPEND dispatch_options -fno-crossjumping -fno-tree-tail-merge -fcf-protection=none -fno-reorder-blocks-and-partition)
endif()
set_source_files_properties(src/optimizer/run/execute.c ${handler_sources} PROPERTIES COMPILE_OPTIONS "${dispatch_options}")

set_source_files_properties(src/optimizer/run/vector.c PROPERTIES COMPILE_OPTIONS "-O3;-funroll-loops")

# See bench/choose-runs.
add_executable(choose_runs src/optimizer/emit/generators/choose_runs.c src/optimizer/emit/operation.c src/interp/arithmetic.c)
target_link_libraries(choose_runs PRIVATE minijvm_util)
add_dependencies(choose_runs minijvm_optimizer)
