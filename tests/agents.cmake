# A Java agent, a native agent and a debugger, each compared with java.
if(NOT TARGET minijvm_jvmti)
  return()
endif()
add_library(jvmti_tour MODULE tests/agents/tour.c)
target_include_directories(jvmti_tour SYSTEM PRIVATE ${MINIJVM_JNI_INCLUDES})
# The real java loads it too, which has no sanitizer's run-time library.
set_target_properties(jvmti_tour PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror;-Wno-unused-parameter" LINK_OPTIONS "")
set(topics instrument native debugger)
if(TARGET minijvm_attach)
  list(APPEND topics attach)
endif()
foreach(topic IN LISTS topics)
  add_test(NAME agents.${topic}
           COMMAND ${CMAKE_SOURCE_DIR}/tests/agents/run.sh $<TARGET_FILE:minijvm> $<TARGET_FILE:jvmti_tour> ${topic})
  set_tests_properties(agents.${topic} PROPERTIES TIMEOUT 300)
endforeach()
