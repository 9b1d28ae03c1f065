find_package(CLI11 2.1 REQUIRED)
find_package(Threads REQUIRED)

# All of the program but main(), so that tests can link it.
add_library(fragpu_cli STATIC
    argument.cpp
    bench.cpp
    broadcast.cpp
    cl.cpp
    clc_buffer.cpp
    clc_job.cpp
    clc_numbers.cpp
    clc_run.cpp
    colour_map.cpp
    demo.cpp
    demo_pictures.cpp
    device_array.cpp
    expression.cpp
    files.cpp
    info.cpp
    input.cpp
    job.cpp
    output.cpp
    paint.cpp
    parameter.cpp
    picture_output.cpp
    progress.cpp
    result_type.cpp
    run.cpp
    steps.cpp
    style.cpp)
if(WIN32)
    target_sources(fragpu_cli PRIVATE system_windows.cpp)
else()
    target_sources(fragpu_cli PRIVATE system_posix.cpp)
endif()
fragpu_configure_target(fragpu_cli)
fragpu_use_glad(fragpu_cli)
target_link_libraries(fragpu_cli PUBLIC fragpu::fragpu fragpu::opencl fragpu_formats
                      PRIVATE fragpu_benchmarks Threads::Threads)

add_executable(fragpu_program main.cpp)
if(FRAGPU_BUILD_ICD)
    file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    target_compile_definitions(fragpu_cli PRIVATE
        "FRAGPU_ICD_NAME=\"$<TARGET_FILE_NAME:fragpu_icd>\"" "FRAGPU_ICD_FOLDER=\"${libraries}\"")
    add_dependencies(fragpu_program fragpu_icd)
endif()
if(MSVC)
    target_sources(fragpu_program PRIVATE fragpu.manifest)
elseif(WIN32)
    enable_language(RC)
    target_sources(fragpu_program PRIVATE fragpu.rc)
    set_source_files_properties(fragpu.rc PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/fragpu.manifest")
endif()
set_target_properties(fragpu_program PROPERTIES OUTPUT_NAME fragpu)
fragpu_configure_target(fragpu_program)
target_compile_definitions(fragpu_program PRIVATE "FRAGPU_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(fragpu_program PRIVATE fragpu_cli CLI11::CLI11)
# Optimising CLI11 takes far longer than it could ever save.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "$<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>")
