# The pages. What needs no document is tested in Node.js alone; the rest in each browser that is installed, after `npm ci`.
find_program(NODE NAMES node nodejs)
find_program(CHROMIUM NAMES chromium chromium-browser google-chrome)
find_program(FIREFOX NAMES firefox-esr firefox)
if(NOT NODE OR NOT MINIJVM_TOOLS)
  return()
endif()

add_test(NAME pages.compile COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 -g --release 17 -encoding UTF-8
         -d watch-subjects ${CMAKE_SOURCE_DIR}/tests/pages/Drawn.java ${CMAKE_SOURCE_DIR}/tests/inspect/Tour.java)
set_tests_properties(pages.compile PROPERTIES FIXTURES_SETUP watch_subjects)

function(add_page_test name file browser)
  add_test(NAME pages.${name} COMMAND ${NODE} ${CMAKE_SOURCE_DIR}/tests/pages/${file}.test.js)
  set_tests_properties(pages.${name} PROPERTIES FIXTURES_REQUIRED watch_subjects TIMEOUT 600
    ENVIRONMENT "MINIJVM=${CMAKE_BINARY_DIR}/minijvm;JAVAC=${Java_JAVAC_EXECUTABLE};BROWSER=${browser}")
endfunction()

foreach(topic picture predict server)
  add_page_test(${topic} ${topic} "")
endforeach()
# A program must reach the playground's limit of steps before its limit of time, which busy processors could prevent.
set_tests_properties(pages.server PROPERTIES RUN_SERIAL ON)
foreach(browser CHROMIUM FIREFOX)
  string(TOLOWER ${browser} name)
  if(${browser} AND EXISTS ${CMAKE_SOURCE_DIR}/node_modules/puppeteer-core)
    add_page_test(${name} all_pages ${${browser}})
  else()
    message(STATUS "${name} or puppeteer-core is not installed: the pages are not tested in that browser")
  endif()
endforeach()
