# JNI with a library of our own, the check that every native method of java.base has a body, and the refusals.
if(NOT TARGET minijvm)
  return()
endif()
set(platform ${CMAKE_SOURCE_DIR}/tests/platform)
get_filename_component(platform_java_home ${MINIJVM_JNI_INCLUDE} DIRECTORY)
get_filename_component(platform_java_home ${platform_java_home} REALPATH)

foreach(library jni_tour surroundings)
  add_library(${library} MODULE ${platform}/${library}.c)
  target_include_directories(${library} SYSTEM PRIVATE ${MINIJVM_JNI_INCLUDES})
  # The real java loads it too, which has no sanitizer's run-time library.
  set_target_properties(${library} PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror;-Wno-unused-parameter"
                                              LINK_OPTIONS "" LIBRARY_OUTPUT_DIRECTORY platform)
endforeach()

add_executable(list_tables ${platform}/list_tables.c)
target_link_libraries(list_tables PRIVATE ${MINIJVM_LIBRARIES})

file(GLOB platform_sources ${platform}/*.java)
add_test(NAME platform.compile
         COMMAND ${MINIJVM_JNI_JAVAC} --release 17 -encoding UTF-8 -d platform ${platform_sources})
set_tests_properties(platform.compile PROPERTIES FIXTURES_SETUP platform_classes)

function(add_platform_test name)
  add_test(NAME platform.${name} COMMAND ${ARGN})
  set_tests_properties(platform.${name} PROPERTIES FIXTURES_REQUIRED platform_classes TIMEOUT 300)
endfunction()

set(same_as_java ${platform}/same_as_java.sh $<TARGET_FILE:minijvm> ${platform_java_home})
set(jni_tour -Djava.library.path=platform -cp platform JniTour)
add_platform_test(jni ${same_as_java} -- ${jni_tour})
add_platform_test(jni_stressed ${same_as_java} -Xgcstress -- ${jni_tour})
add_platform_test(all_natives ${platform}/all_natives.sh $<TARGET_FILE:minijvm> ${platform_java_home}
                  $<TARGET_FILE:list_tables> platform)
if(EXISTS ${platform_java_home}/jmods/jdk.incubator.foreign.jmod)
  set(incubator --add-modules=jdk.incubator.foreign)
endif()
add_platform_test(refusals $<TARGET_FILE:minijvm> --java-home=${platform_java_home} ${incubator} -cp platform Refusals)
add_platform_test(closed_pipe sh -c "LC_ALL=C '$<TARGET_FILE:minijvm>' -cp platform ClosedPipe | head -n 1")
set_tests_properties(platform.closed_pipe PROPERTIES PASS_REGULAR_EXPRESSION "survived: Broken pipe")
add_platform_test(many_files sh -c "ulimit -S -n 128 && '$<TARGET_FILE:minijvm>' -XX:ActiveProcessorCount=7 -cp platform ManyFiles")
set_tests_properties(platform.many_files PROPERTIES PASS_REGULAR_EXPRESSION "300 files, 7 processors")
foreach(topic limits options memory libraries runtimes)
  add_platform_test(${topic} ${platform}/surroundings.sh $<TARGET_FILE:minijvm> ${platform_java_home} platform ${topic})
endforeach()
