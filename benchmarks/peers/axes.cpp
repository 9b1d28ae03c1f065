#include "benchmarks/peers/axes.hpp"

#include "peers_shaders.hpp"

namespace fragpu::peers {

opencl::Kernel axes_kernel(const opencl::Device& device, const char* name) {
    return device.kernel(shader_file("axes.cl"), name);
}

}  // namespace fragpu::peers
