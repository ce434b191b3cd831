# Installing and packing. The folders under the prefix are fixed, because the programs find their
# helpers and data from their own place. Lab.cmake installs those.

install(TARGETS gridlab-solve RUNTIME DESTINATION bin)
if(GRIDLAB_LAB)
  install(TARGETS gridlab_program gridlab-gbench RUNTIME DESTINATION bin)
  install(FILES docs/gridlab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} FILES_MATCHING PATTERN *.md)
endif()

install(TARGETS gridlab_library EXPORT gridlab)
install(FILES engine/include/gridlab.h engine/include/gridlab_solver.h TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gridlab)
install(EXPORT gridlab NAMESPACE gridlab:: FILE gridlabConfig.cmake DESTINATION ${package_folder})
# The library only ever gains functions, whatever the lab's version.
write_basic_package_version_file(gridlabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/gridlabConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
list(JOIN openmp_runtime " " runtime_flags)
file(CONFIGURE OUTPUT gridlab.pc @ONLY CONTENT [[
prefix=${pcfiledir}/@prefix_from_pc@

Name: gridlab
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${prefix}/@CMAKE_INSTALL_INCLUDEDIR@
Libs: -L${prefix}/@CMAKE_INSTALL_LIBDIR@ -lgridlab @runtime_flags@ -pthread
]])
install(FILES ${PROJECT_BINARY_DIR}/gridlab.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "gridlab maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks, times and compares commands, benchmarks and variants of your code.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(GRIDLAB_LAB)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "hyperfine, gnuplot-nox | gnuplot")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "valgrind, binutils, g++, git, fonts-dejavu-core")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS 
        "clang, python3, pypy3, default-jdk-headless, nodejs, rustc, golang-go, parallel, bash-completion")
endif()
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME gridlab-${PROJECT_VERSION})
string(REGEX REPLACE "([][+.*?()^$|])" "\\\\\\1" root_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${root_pattern}/(\\.git|build|build-[^/]*)(/|$)"
    "^${root_pattern}/results/quick-" "/node_modules(/|$)" "/_CPack_Packages/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
