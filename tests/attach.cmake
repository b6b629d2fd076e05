# jps, jstack, jcmd, heap dumps, JMX and the diagnostic beans. The script takes any JDK.
if(TARGET minijvm_attach)
  add_test(NAME attach COMMAND ${CMAKE_SOURCE_DIR}/tests/attach/run.sh $<TARGET_FILE:minijvm> ${build_jdk})
  set_tests_properties(attach PROPERTIES TIMEOUT 300)
endif()
