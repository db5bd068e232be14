# The libraries that a program must link along with tickloop. Both the build and the installed package read this.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(TICKLOOP_ENGINE REQUIRED IMPORTED_TARGET javascriptcoregtk-4.1 icu-uc)
pkg_check_modules(TICKLOOP_UV REQUIRED IMPORTED_TARGET libuv)
