# Each instruction must keep a jump of its own to the next, which the processor then predicts on its own. Unless
# told otherwise, gcc merges them into one.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(src/interp/interpreter.c PROPERTIES COMPILE_OPTIONS
    "-fno-gcse;-fno-crossjumping;-fno-tree-tail-merge;-fno-tree-vectorize;-fcf-protection=none")
endif()
