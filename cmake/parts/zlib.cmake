# The static archive, where there is one: loading a library costs every run, and most runs open no jar.
find_library(ZLIB_LIBRARY NAMES libz.a z)
find_package(ZLIB REQUIRED)
target_link_libraries(minijvm_archive PUBLIC ZLIB::ZLIB)
