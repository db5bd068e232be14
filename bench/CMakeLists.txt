add_executable(bare_engine EXCLUDE_FROM_ALL bare_engine.cpp)
target_link_libraries(bare_engine PRIVATE PkgConfig::TICKLOOP_ENGINE)

add_executable(embedding EXCLUDE_FROM_ALL embedding.cpp)
target_link_libraries(embedding PRIVATE tickloop::tickloop fmt::fmt)

add_executable(reload EXCLUDE_FROM_ALL reload.cpp)
target_link_libraries(reload PRIVATE tickloop::tickloop fmt::fmt)
