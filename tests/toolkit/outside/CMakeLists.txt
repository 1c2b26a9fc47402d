cmake_minimum_required(VERSION 3.16)
project(Outside CXX)

find_package(Rastrum 0.1 REQUIRED)
add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE Rastrum::toolkit)

find_package(Rastrum 0.1 REQUIRED COMPONENTS render)
add_executable(outside_render render.cpp)
target_link_libraries(outside_render PRIVATE Rastrum::render)
