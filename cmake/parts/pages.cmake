# A C file with "page" in its name embeds files of its folder's web/ (see src/tools/inspect/page.h), which the
# compiler does not report as dependencies.
foreach(folder inspect watch)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/tools/${folder}/*page*.c)
  file(GLOB page_assets CONFIGURE_DEPENDS src/tools/${folder}/web/*)
  set_source_files_properties(${page_sources} PROPERTIES OBJECT_DEPENDS "${page_assets}")
endforeach()
