# The seam to the JDK: its rules, its checks of fields, and the fingerprints of the methods that C code replaces.
set(library ${CMAKE_SOURCE_DIR}/tests/library)
find_package(Java 17 REQUIRED COMPONENTS Development)
get_filename_component(library_java_home ${Java_JAVAC_EXECUTABLE} REALPATH)
get_filename_component(library_java_home ${library_java_home}/../.. ABSOLUTE)
set(library_vm $<TARGET_FILE:minijvm> --java-home=${library_java_home})

add_executable(list_fingerprints ${library}/list_fingerprints.c)
target_link_libraries(list_fingerprints PRIVATE ${MINIJVM_LIBRARIES})
# An update of the JDK that fingerprints.inc does not name may well have other bytecode. That is no fault.
file(STRINGS ${library_java_home}/release library_version REGEX "^JAVA_VERSION=")
string(REGEX REPLACE ".*\"(.*)\"" "\\1" library_version "${library_version}")
file(STRINGS ${CMAKE_SOURCE_DIR}/src/runtime/jdk/fingerprints.inc library_is_listed REGEX "^// JDK ${library_version}$")
if(library_is_listed)
  add_test(NAME library.fingerprints COMMAND list_fingerprints --unlisted ${library_java_home})
endif()
add_test(NAME library.seam COMMAND ${library}/seam.sh ${CMAKE_SOURCE_DIR}/src)

file(GLOB library_sources ${library}/*.java)
add_test(NAME library.compile COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -d library ${library_sources})
add_test(NAME library.patch COMMAND ${library_java_home}/bin/java -cp library PatchClass library/patches)
set_tests_properties(library.compile library.patch PROPERTIES FIXTURES_SETUP library_classes)
set_tests_properties(library.patch PROPERTIES DEPENDS library.compile)

function(add_library_test name)
  add_test(NAME library.${name} COMMAND ${ARGN})
  set_tests_properties(library.${name} PROPERTIES FIXTURES_REQUIRED library_classes TIMEOUT 300)
endfunction()

set(library_like_java ${CMAKE_SOURCE_DIR}/tests/platform/same_as_java.sh $<TARGET_FILE:minijvm> ${library_java_home})
set(patch --patch-module=java.base=library/patches)
add_library_test(updated_jdk ${library_like_java} -- ${patch}/logic -cp library Updated)
add_library_test(missing_field_at_boot ${library_vm} ${patch}/early -cp library Updated)
set_tests_properties(library.missing_field_at_boot PROPERTIES PASS_REGULAR_EXPRESSION
  "needs the field nameAndId:Ljava/lang/String., which this JDK's java.lang.ClassLoader lacks")
add_library_test(missing_field_later ${library_vm} ${patch}/late -cp library Updated)
set_tests_properties(library.missing_field_later PROPERTIES PASS_REGULAR_EXPRESSION
  "InternalError: the VM needs the field clazz:Ljava/lang/Class., which this JDK's java.lang.reflect.RecordComponent")
add_library_test(failed_searches ${library_vm} -cp library FailedSearches)
if(MINIJVM_TOOLS)
  add_library_test(watched_overrides ${library}/overrides.sh $<TARGET_FILE:minijvm> library)
endif()
