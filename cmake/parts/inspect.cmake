# --list prints each file's SHA-256. The static archive costs start-up nothing.
if(NOT MINIJVM_TOOLS)
  return()
endif()
find_library(MINIJVM_MD_LIBRARY NAMES libmd.a md REQUIRED)
target_link_libraries(minijvm_inspect PUBLIC ${MINIJVM_MD_LIBRARY})
