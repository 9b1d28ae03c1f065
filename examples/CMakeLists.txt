# add_example(<name> [<library>...]) builds <name>.cpp as examples/<name> in the build folder.
function(add_example name)
    add_executable(example_${name} ${name}.cpp)
    fragpu_configure_target(example_${name})
    # Examples see only the public headers.
    set_target_properties(example_${name} PROPERTIES
        INCLUDE_DIRECTORIES "" OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(example_${name} PRIVATE fragpu::fragpu ${ARGN})
    # Their work is on the device, so optimising would only slow the build.
    target_compile_options(example_${name} PRIVATE -O0)
endfunction()

add_example(conjugate_gradient)
add_example(heat)
add_example(monte_carlo)
add_example(network)
if(EMSCRIPTEN)
    return()  # The others need files, a desktop window or MPI.
endif()

find_path(FRAGPU_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
add_library(example_stb STATIC "${CMAKE_CURRENT_BINARY_DIR}/stb.c")
target_include_directories(example_stb SYSTEM PUBLIC "${FRAGPU_STB_INCLUDE_DIR}")
target_compile_options(example_stb PRIVATE -O0)
add_example(filters example_stb)
add_example(fluid example_stb)

find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)
add_example(nbody glfw OpenGL::GL)

set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out MPI's own C++ bindings")
find_package(MPI COMPONENTS CXX)
if(MPI_FOUND)
    add_example(automaton_mpi MPI::MPI_CXX)
else()
    message(STATUS "Without MPI, the example automaton_mpi is not built")
endif()
