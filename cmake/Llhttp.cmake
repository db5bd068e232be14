# Defines the target tickloop_llhttp, for the HTTP parser. Debian 13 has it as a library. Debian 12 has only its C
# sources, which are then compiled into libtickloop.a.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TICKLOOP_LLHTTP QUIET libllhttp)
add_library(tickloop_llhttp INTERFACE)
if(TICKLOOP_LLHTTP_FOUND)
  set(TICKLOOP_LINKS_LLHTTP ON) # LinkedLibraries.cmake does the rest.
  return()
endif()
set(TICKLOOP_LINKS_LLHTTP OFF)

find_path(TICKLOOP_LLHTTP_SOURCES llhttp.c PATHS ${CMAKE_SYSTEM_PREFIX_PATH} PATH_SUFFIXES share/llhttp)
find_path(TICKLOOP_LLHTTP_HEADERS llhttp.h HINTS "${TICKLOOP_LLHTTP_SOURCES}/../include/llhttp")
if(NOT TICKLOOP_LLHTTP_SOURCES OR NOT TICKLOOP_LLHTTP_HEADERS)
  message(FATAL_ERROR "Found neither the library llhttp nor its C sources. scripts/setup installs one of them.")
endif()

enable_language(C)
add_library(tickloop_llhttp_objects OBJECT "${TICKLOOP_LLHTTP_SOURCES}/api.c" "${TICKLOOP_LLHTTP_SOURCES}/http.c"
                                           "${TICKLOOP_LLHTTP_SOURCES}/llhttp.c")
set_target_properties(tickloop_llhttp_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                                                         EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(tickloop_llhttp_objects SYSTEM PRIVATE "${TICKLOOP_LLHTTP_HEADERS}")
target_include_directories(tickloop_llhttp SYSTEM INTERFACE "${TICKLOOP_LLHTTP_HEADERS}")
# From version 9 on, this is the only mode.
target_compile_definitions(tickloop_llhttp_objects PRIVATE LLHTTP_STRICT_MODE=1)
target_compile_definitions(tickloop_llhttp INTERFACE LLHTTP_STRICT_MODE=1)
