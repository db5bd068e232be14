cmake_minimum_required(VERSION 3.25)
project(tickloop VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "JavaScript and TypeScript on JavaScriptCore, with Node's timers and event loop")

option(TICKLOOP_BUILD_TESTS "Build the tests, examples and benchmarks" ON)
set(TICKLOOP_SANITIZE "" CACHE STRING "The value for -fsanitize, if any")
option(TICKLOOP_UNITY_BUILD "Compile many sources as one, which is quicker for a first build" ON)
option(TICKLOOP_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

find_package(nlohmann_json REQUIRED)

include(cmake/Llhttp.cmake)
include(cmake/LinkedLibraries.cmake)
include(cmake/EngineSymbols.cmake)
include(cmake/LazyLibraries.cmake)
include(cmake/ScriptUnits.cmake)
include(cmake/UnityGroups.cmake)
list(GET TICKLOOP_ENGINE_LINK_LIBRARIES 0 engine_library)
tickloop_check_engine_symbols("${engine_library}")
tickloop_embed_script_units(units_source)

if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                      $<$<BOOL:${TICKLOOP_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(tickloop STATIC ${library_sources} "${units_source}"
                            $<$<NOT:$<BOOL:${TICKLOOP_LINKS_LLHTTP}>>:$<TARGET_OBJECTS:tickloop_llhttp_objects>>)
add_library(tickloop::tickloop ALIAS tickloop)
set_target_properties(tickloop PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_features(tickloop PUBLIC cxx_std_20)
target_include_directories(tickloop PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE src)
target_link_libraries(tickloop PRIVATE PkgConfig::TICKLOOP_LIBRARIES Threads::Threads fmt::fmt
                                       $<BUILD_INTERFACE:tickloop_llhttp> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# A symbol that an upgraded engine lacks then stops a program as it starts, and not in the middle of its work.
target_link_options(tickloop INTERFACE LINKER:-z,now)

tickloop_group_by_folder(tickloop ${library_sources})
set_property(SOURCE src/runtime/version.cpp PROPERTY COMPILE_DEFINITIONS TICKLOOP_VERSION="${PROJECT_VERSION}")
set_property(SOURCE src/engine/support.cpp PROPERTY COMPILE_DEFINITIONS TICKLOOP_ENGINE_VERSIONS="${TICKLOOP_ENGINE_VERSIONS}"
             TICKLOOP_OLDEST_SERIES=${TICKLOOP_OLDEST_SERIES} TICKLOOP_NEWEST_SERIES=${TICKLOOP_NEWEST_SERIES})

if(TICKLOOP_SANITIZE)
  # The engine has no run-time type information, so its objects would fail the vptr check.
  target_compile_options(tickloop PUBLIC -fsanitize=${TICKLOOP_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all)
  target_link_options(tickloop PUBLIC -fsanitize=${TICKLOOP_SANITIZE})
  target_sources(tickloop INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tests/sanitizer_defaults.cpp>")
endif()

# A project that fetches this one gets only the library.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_package(CLI11 REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(tickloop_cli ${cli_sources})
set_target_properties(tickloop_cli PROPERTIES OUTPUT_NAME tickloop UNITY_BUILD ${TICKLOOP_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(tickloop_cli PRIVATE tickloop::tickloop CLI11::CLI11 fmt::fmt)
tickloop_load_lazily(tickloop_cli)
# Nearly all of this file is CLI11's templates, which take a minute to instrument.
set_property(SOURCE cli/command_line.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=all)

include(cmake/CheckBindings.cmake)
include(cmake/Install.cmake)
include(cmake/Packages.cmake)

if(TICKLOOP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples/embed)
  add_subdirectory(bench)
endif()
