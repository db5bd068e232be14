# Checks that JavaScriptCore exports each symbol that src/engine/private_api.hpp declares.
function(tickloop_check_engine_symbols library)
  set(header "${PROJECT_SOURCE_DIR}/src/engine/private_api.hpp")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
  execute_process(
    COMMAND "${CMAKE_NM}" --dynamic --defined-only "${library}"
    OUTPUT_VARIABLE exported COMMAND_ERROR_IS_FATAL ANY)

  file(READ "${header}" text)
  string(REGEX REPLACE "\"[ \n]+\"" "" text "${text}") # A long name spans several literals.
  string(REGEX MATCHALL "TICKLOOP_ENGINE_SYMBOL\\([ \n]*\"[A-Za-z0-9_]+\"" declarations "${text}")
  foreach(declaration IN LISTS declarations)
    string(REGEX REPLACE ".*\"([A-Za-z0-9_]+)\"" "\\1" symbol "${declaration}")
    string(FIND "${exported}" " ${symbol}\n" position)
    if(position EQUAL -1)
      message(FATAL_ERROR "${library} does not export ${symbol}, which tickloop needs. "
                          "src/engine/private_api.hpp says what it is for.")
    endif()
  endforeach()
endfunction()
