set_source_files_properties(src/runtime/text/characters.c PROPERTIES COMPILE_OPTIONS -O3) # Its loops are worth vectorising.
if(NOT MINIJVM_INTRINSICS)
  return()
endif()

# libmd's static archive costs start-up nothing. GMP and libcrypto are loaded on demand, so they give only headers.
find_library(MINIJVM_MD_LIBRARY NAMES libmd.a md REQUIRED)
find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)
find_path(OPENSSL_INCLUDE_DIR openssl/evp.h REQUIRED)
target_include_directories(minijvm_intrinsics PRIVATE ${GMP_INCLUDE_DIR} ${OPENSSL_INCLUDE_DIR})
target_link_libraries(minijvm_intrinsics PUBLIC ${MINIJVM_MD_LIBRARY} minijvm_archive ${CMAKE_DL_LIBS})

set_source_files_properties(
  src/intrinsics/array.c src/intrinsics/big_integer.c src/intrinsics/sort.c src/intrinsics/string_new.c
  src/intrinsics/base64.c src/intrinsics/crypto/permutations.c
  PROPERTIES COMPILE_OPTIONS -O3)
