# libFuzzer targets, in a build that tests/fuzz/run configures. Elsewhere they are only known to the linter.
option(MINIJVM_FUZZ "Build the libFuzzer targets; needs clang" OFF)
file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*_fuzzer.c)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} EXCLUDE_FROM_ALL ${source} tests/support/flow_audit.c)
  target_include_directories(${target} PRIVATE tests)
  target_link_libraries(${target} PRIVATE ${MINIJVM_LIBRARIES})
  target_link_options(${target} PRIVATE -fsanitize=fuzzer -rdynamic LINKER:-soname,libjvm.so)
endforeach()

if(MINIJVM_FUZZ)
  # Only the code under test is instrumented, which keeps the build short and the coverage to the point.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  file(GLOB_RECURSE fuzzed src/archive/*.c src/classfile/*.c src/loader/verify/*.c src/util/*.c tests/fuzz/*.c
       tests/support/*.c)
  set_property(SOURCE ${fuzzed} APPEND PROPERTY COMPILE_OPTIONS ${sanitizers} -fsanitize=fuzzer-no-link -O1 -g)
  foreach(target parser_fuzzer verifier_fuzzer jar_fuzzer)
    target_link_options(${target} PRIVATE ${sanitizers})
  endforeach()
endif()
