# Makes `program` load the libraries in TICKLOOP_LAZY_MODULES on first use. cli/lazy_libraries.cpp says how and why.
function(tickloop_load_lazily program)
  # The stubs are written for one processor. Any other links these libraries in the usual way.
  if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    return()
  endif()
  pkg_check_modules(TICKLOOP_LAZY REQUIRED QUIET ${TICKLOOP_LAZY_MODULES})
  set(stubs "${PROJECT_BINARY_DIR}/generated/lazy_stubs.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/WriteLazyStubs.cmake")
  add_custom_command(
    OUTPUT "${stubs}"
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DOBJDUMP=${CMAKE_OBJDUMP}" "-DARCHIVE=$<TARGET_FILE:tickloop>"
            "-DLIBRARIES=${TICKLOOP_LAZY_LINK_LIBRARIES}" "-DOUTPUT=${stubs}" -P "${script}"
    DEPENDS tickloop "${script}"
    COMMENT "Writing stubs for the libraries that load on first use"
    VERBATIM)
  # A target of their own, or every source of the program would wait for the library.
  add_library(${program}_stubs OBJECT "${stubs}")
  target_link_libraries(${program} PRIVATE ${program}_stubs)
  # The stubs leave nothing for these libraries to define, so the linker drops them.
  target_link_options(${program} PRIVATE LINKER:--as-needed)
endfunction()
