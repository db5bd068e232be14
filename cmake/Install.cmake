# What `cmake --install` and `cpack` deliver. docs/install.md lists it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tickloop")
install(TARGETS tickloop_cli)
install(TARGETS tickloop EXPORT tickloopTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/tickloop TYPE INCLUDE)
install(EXPORT tickloopTargets NAMESPACE tickloop:: DESTINATION "${package_folder}")
write_basic_package_version_file(tickloopConfigVersion.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/tickloopConfig.cmake.in tickloopConfig.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tickloopConfig.cmake" "${PROJECT_BINARY_DIR}/tickloopConfigVersion.cmake"
              cmake/LinkedLibraries.cmake cmake/libraries.txt
        DESTINATION "${package_folder}")

install(DIRECTORY types DESTINATION "${CMAKE_INSTALL_DATADIR}/tickloop")
install(FILES docs/tickloop.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES "${PROJECT_BINARY_DIR}/generated/npm-packages.txt" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party")
# These are compiled in from their headers. Only Debian and its kin keep their notices in this place.
foreach(package libcli11-dev libfmt-dev libxxhash-dev nlohmann-json3-dev)
  file(REAL_PATH "/usr/share/doc/${package}/copyright" notice)
  install(FILES "${notice}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party" RENAME "${package}.txt" OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tickloop project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The command, the C++ library for embedding it, and type declarations.")
# dpkg-shlibdeps finds what the command needs. The rest is what a host needs to link the static library.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libjavascriptcoregtk-4.1-dev, libicu-dev, libuv1-dev, libfmt-dev, pkg-config")
include(CPack)
