# The libraries that a program must link along with tickloop. Both the build and the installed package read this.

# JavaScriptCore 2.N is supported for N in this range.
set(TICKLOOP_OLDEST_SERIES 50)
set(TICKLOOP_NEWEST_SERIES 54)
set(TICKLOOP_ENGINE_VERSIONS "2.${TICKLOOP_OLDEST_SERIES} to 2.${TICKLOOP_NEWEST_SERIES}")

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(TICKLOOP_ENGINE REQUIRED IMPORTED_TARGET javascriptcoregtk-4.1 icu-uc)
pkg_check_modules(TICKLOOP_UV REQUIRED IMPORTED_TARGET libuv)
