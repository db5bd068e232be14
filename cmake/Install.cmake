# What `cmake --install` delivers, in two components: the command and the library. docs/install.md lists it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Each component has its own copy of the licences, since either may be installed alone.
function(tickloop_install_licences component folder)
  install(FILES LICENSE DESTINATION "${folder}" RENAME copyright COMPONENT ${component})
  install(FILES "${PROJECT_BINARY_DIR}/generated/npm-packages.txt" DESTINATION "${folder}/third-party" COMPONENT ${component})
  # These are compiled in. Only Debian and its kin keep their notices in this place.
  set(notices libcli11-dev libfmt-dev libxxhash-dev nlohmann-json3-dev)
  list(TRANSFORM notices PREPEND /usr/share/doc/)
  if(NOT TICKLOOP_LINKS_LLHTTP)
    list(APPEND notices "${TICKLOOP_LLHTTP_SOURCES}/../doc/node-llhttp")
  endif()
  foreach(notice IN LISTS notices)
    cmake_path(GET notice FILENAME package)
    file(REAL_PATH "${notice}/copyright" notice)
    install(FILES "${notice}" DESTINATION "${folder}/third-party" RENAME "${package}.txt" COMPONENT ${component} OPTIONAL)
  endforeach()
endfunction()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)
install(TARGETS tickloop_cli)
install(DIRECTORY types DESTINATION "${CMAKE_INSTALL_DATADIR}/tickloop")
install(FILES docs/tickloop.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
tickloop_install_licences(command "${CMAKE_INSTALL_DOCDIR}")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS tickloop EXPORT tickloopTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/tickloop TYPE INCLUDE)
tickloop_install_licences(library "${CMAKE_INSTALL_DATAROOTDIR}/doc/libtickloop-dev")

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tickloop")
install(EXPORT tickloopTargets NAMESPACE tickloop:: DESTINATION "${package_folder}")
# A host that was written for one release builds with every later one.
write_basic_package_version_file(tickloopConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/tickloopConfig.cmake.in tickloopConfig.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tickloopConfig.cmake" "${PROJECT_BINARY_DIR}/tickloopConfigVersion.cmake"
              cmake/LinkedLibraries.cmake cmake/libraries.txt
        DESTINATION "${package_folder}")

# The library is static, so whatever it links is a public requirement.
list(TRANSFORM TICKLOOP_MODULES REPLACE ">=" " >= " OUTPUT_VARIABLE pc_requires)
list(TRANSFORM pc_requires REPLACE "^javascriptcore.+" "\\0 >= 2.${TICKLOOP_OLDEST_SERIES}, \\0 < 2.${TICKLOOP_TOO_NEW_SERIES}")
list(JOIN pc_requires ", " pc_requires)
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
configure_file(cmake/tickloop.pc.in tickloop.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tickloop.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
