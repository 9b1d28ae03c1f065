# A user's project, with a program that was written for any OpenCL platform.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

find_package(fragpu 0.2 REQUIRED)
add_executable(squares squares.c)
target_link_libraries(squares PRIVATE fragpu::cl)
