find_package(GTest REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_include_directories(unit_tests PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(unit_tests PRIVATE tickloop::tickloop PkgConfig::TICKLOOP_ENGINE GTest::gmock GTest::gtest_main)
# Tests spend their time in the library, and compile several times faster unoptimised.
target_compile_options(unit_tests PRIVATE -O0)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ${TICKLOOP_UNITY_BUILD})

# Only what depends on the engine's version, for a quick check on another system.
file(GLOB engine_sources CONFIGURE_DEPENDS unit/engine*.cpp)
add_executable(engine_tests EXCLUDE_FROM_ALL ${engine_sources})
target_include_directories(engine_tests PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(engine_tests PRIVATE tickloop::tickloop PkgConfig::TICKLOOP_ENGINE GTest::gmock GTest::gtest_main)
set_target_properties(engine_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Several processes, so that `ctest --parallel` has something to share out.
foreach(shard RANGE 3)
  add_test(NAME unit-${shard} COMMAND unit_tests)
  set_property(TEST unit-${shard} PROPERTY ENVIRONMENT GTEST_TOTAL_SHARDS=4 GTEST_SHARD_INDEX=${shard})
endforeach()
