find_package(GTest REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_include_directories(unit_tests PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(unit_tests PRIVATE tickloop::tickloop GTest::gmock GTest::gtest_main)
# Tests spend their time in the library, and compile several times faster unoptimised.
target_compile_options(unit_tests PRIVATE -O0)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ${TICKLOOP_UNITY_BUILD})

# Several processes, so that `ctest --parallel` has something to share out.
foreach(shard RANGE 3)
  add_test(NAME unit-${shard} COMMAND unit_tests)
  set_property(TEST unit-${shard} PROPERTY ENVIRONMENT GTEST_TOTAL_SHARDS=4 GTEST_SHARD_INDEX=${shard})
endforeach()
