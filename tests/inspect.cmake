# --list and --hex: as commands, beside javap, and the page in a browser.
add_test(NAME inspect.commands COMMAND ${CMAKE_SOURCE_DIR}/tests/inspect/run.sh $<TARGET_FILE:minijvm> ${build_jdk})

find_program(MINIJVM_NODE node)
find_program(MINIJVM_CHROMIUM NAMES chromium chromium-browser)
if(MINIJVM_NODE AND MINIJVM_CHROMIUM AND EXISTS ${CMAKE_SOURCE_DIR}/node_modules/playwright-core)
  add_test(NAME inspect.page COMMAND ${MINIJVM_NODE} ${CMAKE_SOURCE_DIR}/tests/inspect/hex_page.test.js)
  set_tests_properties(inspect.page PROPERTIES
    ENVIRONMENT "MINIJVM=$<TARGET_FILE:minijvm>;JAVA_HOME=${build_jdk};CHROMIUM=${MINIJVM_CHROMIUM}")
endif()
