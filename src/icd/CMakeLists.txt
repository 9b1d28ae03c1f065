# A loader opens it at run time. It takes Khronos's headers, and must not link the loader itself.
add_library(fragpu_icd MODULE
    binary.cpp buffer.cpp build.cpp callbacks.cpp command.cpp compile.cpp context.cpp device.cpp
    device_info.cpp dispatch.cpp event.cpp exit.cpp kernel.cpp launch.cpp mapping.cpp object.cpp platform.cpp
    program.cpp queue.cpp rectangle.cpp schedule.cpp storage.cpp thread.cpp transfer.cpp unsupported.cpp)
fragpu_configure_target(fragpu_icd)
fragpu_use_glad(fragpu_icd)
target_include_directories(fragpu_icd SYSTEM PRIVATE "${FRAGPU_OPENCL_H_DIR}")
target_compile_definitions(fragpu_icd PRIVATE "FRAGPU_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(fragpu_icd PRIVATE fragpu Threads::Threads)

# Its threads last as long as the process, so it is never unloaded.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(fragpu_icd PRIVATE "LINKER:--version-script=${exports}" "LINKER:-z,nodelete")
set_target_properties(fragpu_icd PROPERTIES LINK_DEPENDS "${exports}")

# In a build folder, `fragpu cl` finds it beside the program.
if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set_target_properties(fragpu_icd PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()
