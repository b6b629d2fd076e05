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
