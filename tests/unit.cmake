# Unit tests. Each tests/unit/NAME_test.c becomes the executable NAME_test and the test unit.NAME.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CHECK QUIET IMPORTED_TARGET check)
endif()
if(NOT CHECK_FOUND)
  message(STATUS "Check is not installed: the unit tests are left out")
  return()
endif()

# An archive, so that each test links only the objects that it needs.
file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(unit_support STATIC tests/unit/unit.c ${support_sources})
target_include_directories(unit_support PUBLIC tests)
target_link_libraries(unit_support PUBLIC ${MINIJVM_LIBRARIES} PkgConfig::CHECK)
get_filename_component(java_home ${MINIJVM_JNI_INCLUDE} DIRECTORY)
target_compile_definitions(unit_support INTERFACE SOURCE_DIR="${CMAKE_SOURCE_DIR}" BUILD_DIR="${CMAKE_BINARY_DIR}"
                                                  JAVA_HOME="${java_home}")

file(GLOB unit_sources CONFIGURE_DEPENDS tests/unit/*_test.c)
foreach(source IN LISTS unit_sources)
  get_filename_component(target ${source} NAME_WE)
  string(REGEX REPLACE "_test$" "" name ${target})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE unit_support)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/unit)
  add_test(NAME unit.${name} COMMAND ${target})
endforeach()
