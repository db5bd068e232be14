# Makes each folder under src/ one unit of compilation. Most of the time that a small source takes goes on its headers,
# so this is several times quicker than compiling each, and still leaves enough units to share between processors.
function(tickloop_group_by_folder target)
  # One timer passes through all of these, and the compiler can inline only within a unit.
  set(timer_path engine loop runtime)

  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TICKLOOP_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}/src" "${source}")
    string(REGEX MATCH "^[^/]+" folder "${path}")
    if(folder IN_LIST timer_path)
      set(folder core)
    endif()
    set_property(SOURCE "${source}" PROPERTY UNITY_GROUP "${folder}")
  endforeach()
endfunction()
