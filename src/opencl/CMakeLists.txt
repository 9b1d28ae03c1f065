find_package(OpenCL 1.2 REQUIRED)
find_path(FRAGPU_OPENCL_HPP_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED
          DOC "The folder that holds Khronos's CL/opencl.hpp")

add_library(fragpu_opencl STATIC buffer.cpp build.cpp choice.cpp device.cpp launch.cpp parameters.cpp status.cpp)
add_library(fragpu::opencl ALIAS fragpu_opencl)
set_target_properties(fragpu_opencl PROPERTIES EXPORT_NAME opencl)
fragpu_configure_target(fragpu_opencl)
target_include_directories(fragpu_opencl SYSTEM PRIVATE "${FRAGPU_OPENCL_HPP_DIR}")
target_link_libraries(fragpu_opencl PUBLIC fragpu PRIVATE OpenCL::OpenCL)
