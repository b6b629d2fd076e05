# A C file with "page" in its name embeds files of its folder's web/ (see src/inspect/page.h), which the
# compiler does not report as dependencies.
foreach(folder inspect watch)
  file(GLOB page_sources CONFIGURE_DEPENDS src/${folder}/*page*.c)
  file(GLOB page_assets CONFIGURE_DEPENDS src/${folder}/web/*)
  set_source_files_properties(${page_sources} PROPERTIES OBJECT_DEPENDS "${page_assets}")
endforeach()
