# Jansson is linked from its static archive, where there is one, and libedit is loaded by name when a terminal needs
# it: so a run that watches nothing loads neither.
if(NOT MINIJVM_TOOLS)
  return()
endif()
find_library(JANSSON_LIBRARY NAMES libjansson.a jansson REQUIRED)
find_library(LIBEDIT_LIBRARY NAMES edit REQUIRED)
get_filename_component(libedit_file ${LIBEDIT_LIBRARY} REALPATH)
string(REGEX MATCH "libedit\\.so\\.[0-9]+" libedit_name ${libedit_file})
target_compile_definitions(minijvm_watch PRIVATE LIBEDIT_NAME="${libedit_name}")
target_link_libraries(minijvm_watch PUBLIC ${JANSSON_LIBRARY} ${CMAKE_DL_LIBS})

# minijvm carries the class that compiles a source file for the tools.
find_package(Java 17 REQUIRED COMPONENTS Development)
set(compile_source_class ${CMAKE_BINARY_DIR}/generated/CompileSource.class)
add_custom_command(
  OUTPUT ${compile_source_class}
  COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 --release 17 -Xlint:all -Werror -d generated
          ${CMAKE_SOURCE_DIR}/src/tools/watch/source/CompileSource.java
  DEPENDS src/tools/watch/source/CompileSource.java)
set_source_files_properties(src/tools/watch/source/compile.c PROPERTIES OBJECT_DEPENDS ${compile_source_class}
                            COMPILE_DEFINITIONS COMPILE_SOURCE_CLASS="${compile_source_class}")
