pkg_check_modules(EXAMPLE_GLIB REQUIRED IMPORTED_TARGET glib-2.0)

foreach(name hello frames glib asio)
  add_executable(embed_${name} ${name}.cpp)
  set_target_properties(embed_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(embed_${name} PRIVATE tickloop::tickloop)
  target_compile_options(embed_${name} PRIVATE -O0) # They compile faster, and spend their time in the library.
endforeach()
target_link_libraries(embed_glib PRIVATE PkgConfig::EXAMPLE_GLIB)
