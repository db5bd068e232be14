# What `cpack` delivers: a Debian package for each component in Install.cmake.
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_PACKAGE_CONTACT "The tickloop project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

# Every series of the engine has the same package name, so only a bound keeps apt from upgrading to an unsupported one.
set(engine libjavascriptcoregtk-4.1-0)
set(engine_bounds "${engine} (>= 2.${TICKLOOP_OLDEST_SERIES}), ${engine} (<< 2.${TICKLOOP_TOO_NEW_SERIES})")

set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME tickloop)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_COMMAND_DESCRIPTION "The command, and type declarations for scripts.")
# dpkg-shlibdeps finds what the command links, which leaves out what it loads on first use.
set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_COMMAND_PACKAGE_DEPENDS "${engine_bounds}" "libuv1 (>= 1.44.2)" ${TICKLOOP_LAZY_PACKAGES})

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtickloop-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static C++ library for embedding it, with headers and files for CMake and pkg-config.")
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "${engine_bounds}" ${TICKLOOP_DEV_PACKAGES} pkg-config)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS tickloop)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_REPLACES "tickloop (<= 0.1.0)") # That package held the library too.

include(CPack)
