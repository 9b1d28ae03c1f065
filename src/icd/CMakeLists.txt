# The OpenCL platform: an ICD natively, and the static library fragpu::cl in a browser.

set(sources
    binary.cpp buffer.cpp build.cpp clock.cpp command.cpp compile.cpp context.cpp device.cpp device_info.cpp
    dispatch.cpp event.cpp exit.cpp kernel.cpp launch.cpp mapping.cpp object.cpp platform.cpp program.cpp
    queue.cpp rectangle.cpp schedule.cpp storage.cpp stream.cpp transfer.cpp unsupported.cpp)

if(EMSCRIPTEN)
    set(platform fragpu_cl)
    add_library(fragpu_cl STATIC ${sources} loaderless.cpp on_caller.cpp)
    add_library(fragpu::cl ALIAS fragpu_cl)
    set_target_properties(fragpu_cl PROPERTIES EXPORT_NAME cl)
    if(NOT FRAGPU_INSTALL)
        set_target_properties(fragpu_cl PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()

    # A copy of Khronos's headers, since their folder also has those of the host's C library.
    file(COPY "${FRAGPU_OPENCL_H_DIR}/CL" DESTINATION "${PROJECT_BINARY_DIR}/khronos" NO_SOURCE_PERMISSIONS)
    target_include_directories(fragpu_cl SYSTEM PUBLIC
        "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/khronos>"
        "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/fragpu/khronos>")
    target_link_libraries(fragpu_cl PUBLIC fragpu)
else()
    # A loader opens it at run time. It takes Khronos's headers, and must not link the loader itself.
    set(platform fragpu_icd)
    add_library(fragpu_icd MODULE ${sources} exports.cpp on_threads.cpp thread.cpp)
    target_include_directories(fragpu_icd SYSTEM PRIVATE "${FRAGPU_OPENCL_H_DIR}")
    target_link_libraries(fragpu_icd PRIVATE fragpu Threads::Threads)

    # Its threads last as long as the process, so it is never unloaded.
    set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
    target_link_options(fragpu_icd PRIVATE "LINKER:--version-script=${exports}" "LINKER:-z,nodelete")
    set_target_properties(fragpu_icd PROPERTIES LINK_DEPENDS "${exports}")

    # In a build folder, `fragpu cl` finds it beside the program.
    if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
        set_target_properties(fragpu_icd PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    endif()
endif()

fragpu_configure_target(${platform})
fragpu_use_glad(${platform})
target_compile_definitions(${platform} PRIVATE "FRAGPU_VERSION=\"${PROJECT_VERSION}\"")
