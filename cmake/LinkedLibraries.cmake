# Finds the libraries that a program must link along with tickloop, as the target PkgConfig::TICKLOOP_LIBRARIES.
# Both the build and the installed package read this.

# JavaScriptCore 2.N is supported for N in this range.
set(TICKLOOP_OLDEST_SERIES 50)
set(TICKLOOP_NEWEST_SERIES 54)
set(TICKLOOP_ENGINE_VERSIONS "2.${TICKLOOP_OLDEST_SERIES} to 2.${TICKLOOP_NEWEST_SERIES}")
math(EXPR TICKLOOP_TOO_NEW_SERIES "${TICKLOOP_NEWEST_SERIES} + 1")

# Sets each of these lists from the table, with the prefix TICKLOOP_.
function(tickloop_read_libraries table)
  set(lists MODULES DEV_PACKAGES LAZY_MODULES LAZY_PACKAGES)
  foreach(name IN LISTS lists)
    set(${name} "")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
  file(STRINGS "${table}" rows REGEX "^[^#]")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "^([^ ]+) +([^ ]+) +([^ ]+)$" row "${row}")
    list(APPEND MODULES "${CMAKE_MATCH_1}")
    list(APPEND DEV_PACKAGES "${CMAKE_MATCH_2}")
    if(NOT CMAKE_MATCH_3 STREQUAL "-")
      list(APPEND LAZY_MODULES "${CMAKE_MATCH_1}")
      list(APPEND LAZY_PACKAGES "${CMAKE_MATCH_3}")
    endif()
  endforeach()
  foreach(name IN LISTS lists)
    list(REMOVE_DUPLICATES ${name})
    set(TICKLOOP_${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
tickloop_read_libraries("${CMAKE_CURRENT_LIST_DIR}/libraries.txt")

# Without the cached answer, an upgrade of the engine is seen by a build folder that is already configured.
unset(TICKLOOP_ENGINE_FOUND CACHE)
pkg_check_modules(TICKLOOP_ENGINE REQUIRED QUIET IMPORTED_TARGET javascriptcoregtk-4.1)
if(TICKLOOP_ENGINE_VERSION VERSION_LESS "2.${TICKLOOP_OLDEST_SERIES}"
   OR TICKLOOP_ENGINE_VERSION VERSION_GREATER_EQUAL "2.${TICKLOOP_TOO_NEW_SERIES}")
  message(FATAL_ERROR "tickloop cannot run on JavaScriptCore ${TICKLOOP_ENGINE_VERSION}. "
                      "The supported versions are ${TICKLOOP_ENGINE_VERSIONS}.")
endif()

# Set by Llhttp.cmake or by the installed package, where llhttp is one of the system's libraries.
if(TICKLOOP_LINKS_LLHTTP)
  list(APPEND TICKLOOP_MODULES libllhttp)
  list(APPEND TICKLOOP_DEV_PACKAGES libllhttp-dev)
endif()
pkg_check_modules(TICKLOOP_LIBRARIES REQUIRED IMPORTED_TARGET ${TICKLOOP_MODULES})
