find_package(glfw3 3.3 REQUIRED)
find_package(Threads REQUIRED)
include("${PROJECT_SOURCE_DIR}/cmake/glad.cmake")

add_library(fragpu STATIC
    core/names.cpp
    core/shape.cpp
    "${FRAGPU_GLAD_SOURCE}")
add_library(fragpu::fragpu ALIAS fragpu)
fragpu_configure_target(fragpu)
fragpu_embed_shaders(fragpu runtime fragpu::kernel)
fragpu_use_glad(fragpu)
target_include_directories(fragpu PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(fragpu PRIVATE glfw Threads::Threads ${CMAKE_DL_LIBS})

if(FRAGPU_BUILD_OPENCL)
    add_subdirectory(opencl)
endif()
if(FRAGPU_BUILD_PROGRAM)
    add_subdirectory(cli)
endif()
