# The executable stands in for libjvm.so: it has that name and exports what the JDK's libraries import.
find_program(MINIJVM_JNI_JAVAC javac HINTS ENV JAVA_HOME PATH_SUFFIXES bin REQUIRED)
get_filename_component(javac_file ${MINIJVM_JNI_JAVAC} REALPATH)
get_filename_component(javac_folder ${javac_file} DIRECTORY)
find_path(MINIJVM_JNI_INCLUDE jni.h HINTS ${javac_folder}/../include REQUIRED)
set(MINIJVM_JNI_INCLUDES ${MINIJVM_JNI_INCLUDE} ${MINIJVM_JNI_INCLUDE}/linux)

# The static archive costs start-up nothing.
find_library(MINIJVM_FFI_LIBRARY NAMES libffi.a ffi REQUIRED)

target_include_directories(minijvm_native SYSTEM PRIVATE ${MINIJVM_JNI_INCLUDES})
if(TARGET minijvm_attach)
  target_include_directories(minijvm_attach SYSTEM PRIVATE ${MINIJVM_JNI_INCLUDES})
endif()
target_link_libraries(minijvm_native PUBLIC ${MINIJVM_FFI_LIBRARY} ${CMAKE_DL_LIBS})

if(TARGET minijvm_jvmti)
  target_include_directories(minijvm_jvmti SYSTEM PRIVATE ${MINIJVM_JNI_INCLUDES})
endif()

if(TARGET minijvm)
  set(exports ${CMAKE_SOURCE_DIR}/src/native/jni/libjvm.map)
  target_link_options(minijvm PRIVATE -rdynamic LINKER:-soname,libjvm.so LINKER:--version-script=${exports})
  set_property(TARGET minijvm APPEND PROPERTY LINK_DEPENDS ${exports})
endif()

target_compile_definitions(minijvm_native PRIVATE MINIJVM_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
