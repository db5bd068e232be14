cmake_minimum_required(VERSION 3.25)
project(hello CXX)

find_package(tickloop 0.1 REQUIRED)

add_executable(hello ../hello.cpp)
target_link_libraries(hello PRIVATE tickloop::tickloop)
