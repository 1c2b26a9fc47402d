cmake_minimum_required(VERSION 3.16)
project(Outside CXX)

find_package(Rastrum 0.1 REQUIRED)
add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE Rastrum::toolkit)
