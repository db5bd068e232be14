# Compiles js/ into a C++ source that embeds it, and stores that file's path in `output_variable`.
function(tickloop_embed_script_units output_variable)
  find_program(TICKLOOP_NODE node REQUIRED)
  find_program(TICKLOOP_NPM npm REQUIRED)
  cmake_path(GET TICKLOOP_NODE PARENT_PATH node_folder)
  cmake_path(GET TICKLOOP_NPM PARENT_PATH npm_folder)

  add_custom_command(
    OUTPUT "${PROJECT_BINARY_DIR}/generated/packages.stamp"
    COMMAND "${CMAKE_COMMAND}" -E env --modify "PATH=path_list_prepend:${node_folder}:${npm_folder}"
            "${PROJECT_SOURCE_DIR}/scripts/install-npm-packages" "${PROJECT_SOURCE_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${PROJECT_BINARY_DIR}/generated/packages.stamp"
    DEPENDS "${PROJECT_SOURCE_DIR}/package-lock.json"
    COMMENT "Checking npm packages"
    VERBATIM)

  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/js/*.ts" "${PROJECT_SOURCE_DIR}/tools/*")
  set(output "${PROJECT_BINARY_DIR}/generated/units.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${TICKLOOP_NODE}" "${PROJECT_SOURCE_DIR}/tools/embed.mjs" "${PROJECT_BINARY_DIR}/generated"
    DEPENDS ${inputs} "${PROJECT_BINARY_DIR}/generated/packages.stamp"
    COMMENT "Compiling js/"
    VERBATIM)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
  set(${output_variable} "${output}" PARENT_SCOPE)
endfunction()
