# The pages, and the playground that serves them.
if(NOT MINIJVM_TOOLS)
  return()
endif()

# A C file with "page" in its name embeds files (see src/tools/inspect/page.h), which the compiler does not report as
# dependencies.
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/tools/*page*.c)
file(GLOB_RECURSE page_assets CONFIGURE_DEPENDS src/tools/*.html src/tools/*.css src/tools/*.js examples/*.java)
set_source_files_properties(${page_sources} PROPERTIES OBJECT_DEPENDS "${page_assets}")

# The playground's menu has the lessons of the manual, whose headings are like "## 2. Fact: frames".
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/lessons.md)
file(STRINGS docs/lessons.md headings ENCODING UTF-8 REGEX "^## [0-9]+\\. [A-Za-z]+: ")
list(TRANSFORM headings REPLACE "[`\"]" "")
list(TRANSFORM headings REPLACE "^## ([0-9]+\\. ([A-Za-z]+): .*)" "LESSON(\\2, \"\\1\")\n")
list(JOIN headings "" lessons)
file(CONFIGURE OUTPUT generated/lessons.def CONTENT "${lessons}" @ONLY)

# Only its header is needed to build: the server's library is loaded, and the editor read, when --serve is used.
find_path(MICROHTTPD_HEADERS microhttpd.h REQUIRED)
set(MINIJVM_CODEMIRROR /usr/share/javascript/codemirror CACHE PATH "Where --serve finds CodeMirror 5")
set_source_files_properties(src/tools/watch/serve/serve.c PROPERTIES
  COMPILE_DEFINITIONS "MICROHTTPD_NAME=\"libmicrohttpd.so.12\";CODEMIRROR_FOLDER=\"${MINIJVM_CODEMIRROR}\"")
