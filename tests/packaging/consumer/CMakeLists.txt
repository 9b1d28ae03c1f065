# A user's project. It takes fragpu from the git URL in FETCH_FROM, or else from an installation.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(FETCH_FROM)
    include(FetchContent)
    FetchContent_Declare(fragpu GIT_REPOSITORY "${FETCH_FROM}" GIT_TAG main)
    FetchContent_MakeAvailable(fragpu)
elseif(WITH_OPENCL)
    find_package(fragpu 0.2 REQUIRED COMPONENTS opencl)
    add_executable(opencl_axpy opencl_axpy.cpp)
    target_link_libraries(opencl_axpy PRIVATE fragpu::opencl)
else()
    find_package(fragpu 0.2 REQUIRED)
endif()

add_executable(saxpy saxpy.cpp)
target_link_libraries(saxpy PRIVATE fragpu::fragpu)
install(TARGETS saxpy)
