# libmd's static archive costs start-up nothing. GMP is loaded on demand, so only its header is needed here.
find_library(MD_LIBRARY NAMES libmd.a md REQUIRED)
find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z)
target_include_directories(minijvm_native PRIVATE ${GMP_INCLUDE_DIR})
target_link_libraries(minijvm_native PUBLIC ${MD_LIBRARY} ${ZLIB_LIBRARY} ${CMAKE_DL_LIBS})

# Their loops are worth vectorising.
set_source_files_properties(
  src/runtime/text.c src/native/intrinsic_array.c src/native/intrinsic_big_integer.c src/native/intrinsic_sort.c
  src/native/intrinsic_string_new.c PROPERTIES COMPILE_OPTIONS -O3)
