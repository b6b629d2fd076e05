# What `cmake --install` puts in, and the packages that CPack makes of it. See docs/installing.md.
include(GNUInstallDirs)
install(TARGETS minijvm minijvm-conform)
install(FILES packaging/minijvm.1 packaging/minijvm-conform.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
foreach(program minijvm minijvm-conform)
  install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME ${program})
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
# These libraries are linked in, so their notices go along. They come from the packages that the build used, which
# Debian and Fedora name differently.
foreach(library libffi:libffi-dev libmd:libmd-dev jansson:libjansson-dev zlib:zlib1g-dev
                libdeflate:libdeflate-dev xxhash:libxxhash-dev)
  string(REPLACE ":" ";" names ${library})
  list(GET names 0 name)
  list(GET names 1 package)
  file(GLOB notices /usr/share/licenses/${name}*/*)
  find_file(MINIJVM_NOTICE_${name} copyright PATHS /usr/share/doc/${package} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  if(MINIJVM_NOTICE_${name})
    set(notices ${MINIJVM_NOTICE_${name}})
  elseif(NOT notices)
    install(CODE "message(WARNING \"No licence of ${name} was found: set MINIJVM_NOTICE_${name} before you pass minijvm on\")")
  endif()
  install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences/${name})
endforeach()
install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Which classes the examples compile to is known only after the build.
set(examples_folder ${CMAKE_INSTALL_DATADIR}/minijvm/examples)
install(DIRECTORY examples/ DESTINATION ${examples_folder})
install(CODE "file(GLOB classes \"${CMAKE_BINARY_DIR}/*.class\")
              file(INSTALL \${classes} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${examples_folder}\")")

set(MINIJVM_RUNTIME_MODULES
    java.se jdk.charsets jdk.compiler jdk.crypto.ec jdk.httpserver jdk.localedata jdk.management jdk.net jdk.random
    jdk.unsupported jdk.zipfs
    CACHE STRING "The modules of the self-contained archive; those that the JDK lacks are left out")
get_filename_component(build_jdk ${Java_JAVAC_EXECUTABLE} REALPATH)
get_filename_component(build_jdk ${build_jdk}/../.. ABSOLUTE)
configure_file(packaging/install_runtime.cmake.in install_runtime.cmake @ONLY)
install(SCRIPT ${CMAKE_BINARY_DIR}/install_runtime.cmake COMPONENT runtime EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR TGZ)
find_program(MINIJVM_DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(MINIJVM_FILE file)
if(MINIJVM_DPKG_SHLIBDEPS AND MINIJVM_FILE)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_DIRECTORY ${CMAKE_BINARY_DIR})
set(CPACK_PACKAGE_FILE_NAME minijvm-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The minijvm maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "small Java virtual machine that shows its work")
set(CPACK_PACKAGE_DESCRIPTION "minijvm runs compiled Java programs on the installed JDK's class library.
It traces and steps through bytecode, lists class files, and tests other JVMs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These libraries are loaded on demand, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openjdk-17-jre-headless | java17-runtime-headless, libedit2, libgmp10, libssl3 | libssl3t64")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openjdk-17-jdk-headless | java17-sdk-headless, libmicrohttpd12 | libmicrohttpd12t64, libjs-codemirror")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ecj, jasmin-sable, nodejs")
include(CPack)

file(WRITE ${CMAKE_BINARY_DIR}/CPackSelfContained.cmake "include(\"${CMAKE_BINARY_DIR}/CPackConfig.cmake\")
set(CPACK_GENERATOR TGZ)
string(APPEND CPACK_PACKAGE_FILE_NAME -self-contained)
list(APPEND CPACK_INSTALL_CMAKE_PROJECTS \"${CMAKE_BINARY_DIR}\" minijvm runtime /)\n")
