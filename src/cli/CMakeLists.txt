find_package(CLI11 2.1 REQUIRED)
find_path(FRAGPU_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

# All of the program but main(), so that tests can link it.
add_library(fragpu_cli STATIC
    argument.cpp
    bench.cpp
    demo.cpp
    device_array.cpp
    expression.cpp
    files.cpp
    glsl_type.cpp
    host_array.cpp
    info.cpp
    job.cpp
    npy.cpp
    npy_header.cpp
    parameter.cpp
    pictures.cpp
    png.cpp
    print.cpp
    progress.cpp
    promote.cpp
    run.cpp
    stb.c
    tokens.cpp)
fragpu_configure_target(fragpu_cli)
target_include_directories(fragpu_cli SYSTEM PRIVATE "${FRAGPU_STB_INCLUDE_DIR}")
target_link_libraries(fragpu_cli PUBLIC fragpu::fragpu fragpu::opencl PRIVATE fragpu_benchmarks)

add_executable(fragpu_program main.cpp)
set_target_properties(fragpu_program PROPERTIES OUTPUT_NAME fragpu)
fragpu_configure_target(fragpu_program)
target_compile_definitions(fragpu_program PRIVATE "FRAGPU_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(fragpu_program PRIVATE fragpu_cli CLI11::CLI11)
# Optimising CLI11 takes far longer than it could ever save.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "-O0")
