find_package(OpenCL 1.2 REQUIRED)

# Homebrew keeps Khronos's headers out of the usual folders, since macOS has an OpenCL.framework. The C++
# header includes <CL/opencl.h>, which that framework has under another name.
set(homebrew ENV HOMEBREW_PREFIX /opt/homebrew /usr/local)
find_path(FRAGPU_OPENCL_HPP_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS}
          PATHS ${homebrew} PATH_SUFFIXES opt/opencl-clhpp-headers/include REQUIRED
          DOC "The folder that holds Khronos's CL/opencl.hpp")
find_path(FRAGPU_OPENCL_H_DIR CL/opencl.h HINTS ${OpenCL_INCLUDE_DIRS}
          PATHS ${homebrew} PATH_SUFFIXES opt/opencl-headers/include REQUIRED
          DOC "The folder that holds Khronos's CL/opencl.h")

add_library(fragpu_opencl STATIC buffer.cpp build.cpp choice.cpp device.cpp launch.cpp parameters.cpp status.cpp)
add_library(fragpu::opencl ALIAS fragpu_opencl)
set_target_properties(fragpu_opencl PROPERTIES EXPORT_NAME opencl)
fragpu_configure_target(fragpu_opencl)
target_include_directories(fragpu_opencl SYSTEM PRIVATE "${FRAGPU_OPENCL_HPP_DIR}" "${FRAGPU_OPENCL_H_DIR}")
target_link_libraries(fragpu_opencl PUBLIC fragpu PRIVATE OpenCL::OpenCL)
