# A script: writes to OUTPUT a stub for each function that ARCHIVE needs from one of LIBRARIES.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND "${NM}" --undefined-only --just-symbols "${ARCHIVE}" OUTPUT_VARIABLE needed COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_]*" needed "\n${needed}") # C++ names start with an underscore.
list(TRANSFORM needed STRIP)
list(REMOVE_DUPLICATES needed)

set(stubs "")
foreach(library IN LISTS LIBRARIES)
  execute_process(COMMAND "${OBJDUMP}" --private-headers "${library}" OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ".*SONAME +([^\n]+).*" "\\1" soname "${headers}")
  execute_process(COMMAND "${NM}" --dynamic --defined-only --without-symbol-versions "${library}"
                  OUTPUT_VARIABLE exported COMMAND_ERROR_IS_FATAL ANY)
  foreach(name IN LISTS needed)
    string(FIND "${exported}" " T ${name}\n" position)
    if(NOT position EQUAL -1)
      string(APPEND stubs "  stub ${name}, ${soname}\n")
    endif()
  endforeach()
endforeach()

# The record after each stub is an Import, in cli/lazy_libraries.cpp.
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
asm(R"(
  .macro stub name, library
    .pushsection .text
    .globl \name
    .hidden \name
    .type \name, @function
  \name:
    endbr64
    lea 1f(%rip), %r11
    jmp *(%r11)
    .section .data
    .balign 8
  1: .quad tickloop_first_call, 2f, 3f
    .section .rodata
  2: .asciz "\library"
  3: .asciz "\name"
    .popsection
  .endm
@stubs@)");
]])
