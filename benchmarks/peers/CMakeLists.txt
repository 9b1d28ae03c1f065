# Boost.Compute, CLBlast and VkFFT behind plain headers, for algorithm_bench and the tests.
find_package(OpenCL 1.2 REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(CLBlast CONFIG REQUIRED)
find_path(FRAGPU_VKFFT_DIR vkFFT.h REQUIRED)

add_library(fragpu_peers STATIC
    axes.cpp blas.cpp boost_compute.cpp device.cpp histogram.cpp inputs.cpp expression.cpp vkfft.cpp)
# Its header writes kernels, and takes a minute to optimise.
set_source_files_properties(vkfft.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
fragpu_configure_target(fragpu_peers)
fragpu_embed_shaders(fragpu_peers peers fragpu::peers)
target_compile_definitions(fragpu_peers PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_include_directories(fragpu_peers PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(fragpu_peers SYSTEM PRIVATE "${FRAGPU_OPENCL_HPP_DIR}" "${FRAGPU_VKFFT_DIR}")
target_link_libraries(fragpu_peers PUBLIC fragpu::opencl PRIVATE Boost::headers clblast OpenCL::OpenCL)
