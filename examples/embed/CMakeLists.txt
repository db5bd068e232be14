pkg_check_modules(EXAMPLE_GLIB REQUIRED IMPORTED_TARGET glib-2.0)

find_package(Qt6 QUIET COMPONENTS Core)

set(hosts hello console frames glib asio)
if(Qt6_FOUND)
  list(APPEND hosts qt)
endif()
foreach(name IN LISTS hosts)
  add_executable(embed_${name} ${name}.cpp)
  set_target_properties(embed_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(embed_${name} PRIVATE tickloop::tickloop)
  target_compile_options(embed_${name} PRIVATE -O0) # They compile faster, and spend their time in the library.
endforeach()
target_link_libraries(embed_glib PRIVATE PkgConfig::EXAMPLE_GLIB)
if(Qt6_FOUND)
  target_link_libraries(embed_qt PRIVATE Qt6::Core)
endif()
