cmake_minimum_required(VERSION 3.25)
project(hello CXX)

include(FetchContent)
FetchContent_Declare(tickloop GIT_REPOSITORY "${TICKLOOP_URL}" GIT_TAG main)
FetchContent_MakeAvailable(tickloop)

add_executable(hello ../hello.cpp)
target_link_libraries(hello PRIVATE tickloop::tickloop)
