# The static archive, where there is one: loading a library costs every run, and most runs open no jar.
find_library(ZLIB_LIBRARY NAMES libz.a z)
find_package(ZLIB REQUIRED)
target_link_libraries(minijvm_archive PUBLIC ZLIB::ZLIB)

# libdeflate inflates a jar's members and makes checksums, several times as quickly as zlib does.
find_library(DEFLATE_LIBRARY NAMES libdeflate.a deflate REQUIRED)
target_link_libraries(minijvm_archive PUBLIC ${DEFLATE_LIBRARY})
