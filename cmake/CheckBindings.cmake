# Fails the build if js/ does not fit the signatures of the native bindings.
add_executable(declare_bindings tools/declare_bindings.cpp)
target_include_directories(declare_bindings PRIVATE src)
target_compile_options(declare_bindings PRIVATE -O0)
target_link_libraries(declare_bindings PRIVATE tickloop::tickloop)

set(declarations "${PROJECT_BINARY_DIR}/generated/native.d.ts")
file(CONFIGURE OUTPUT generated/tsconfig.json CONTENT [[{
  "extends": "@PROJECT_SOURCE_DIR@/js/tsconfig.json",
  "include": ["@PROJECT_SOURCE_DIR@/js/**/*.ts", "native.d.ts"]
}]] @ONLY)
add_custom_command(
  OUTPUT generated/bindings.stamp
  BYPRODUCTS "${declarations}"
  COMMAND declare_bindings "${declarations}"
  COMMAND "${TICKLOOP_NODE}" "${PROJECT_SOURCE_DIR}/node_modules/typescript/bin/tsc" --project generated
  COMMAND "${CMAKE_COMMAND}" -E touch generated/bindings.stamp
  DEPENDS declare_bindings
  COMMENT "Checking js/ against the bindings"
  VERBATIM)
add_custom_target(check_bindings ALL DEPENDS generated/bindings.stamp)
