add_executable(bare_engine EXCLUDE_FROM_ALL bare_engine.cpp)
target_link_libraries(bare_engine PRIVATE PkgConfig::TICKLOOP_ENGINE)

add_executable(embedding EXCLUDE_FROM_ALL embedding.cpp)
target_link_libraries(embedding PRIVATE tickloop::tickloop fmt::fmt)

add_executable(reload EXCLUDE_FROM_ALL reload.cpp)
target_link_libraries(reload PRIVATE tickloop::tickloop fmt::fmt)

add_executable(search EXCLUDE_FROM_ALL search.cpp)
target_include_directories(search PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(search PRIVATE tickloop::tickloop fmt::fmt)

set(TICKLOOP_INTERPRETERS "" CACHE PATH "A prefix that has Lua 5.4 and QuickJS, for the benchmark `calls`")
if(TICKLOOP_INTERPRETERS)
  file(GLOB calls_sources CONFIGURE_DEPENDS calls/*.cpp)
  add_executable(calls EXCLUDE_FROM_ALL ${calls_sources})
  target_include_directories(calls SYSTEM PRIVATE "${TICKLOOP_INTERPRETERS}/include")
  target_link_libraries(calls PRIVATE tickloop::tickloop PkgConfig::TICKLOOP_ENGINE fmt::fmt
                                      "${TICKLOOP_INTERPRETERS}/lib/liblua.so"
                                      "${TICKLOOP_INTERPRETERS}/lib/quickjs/libquickjs.a")
endif()
