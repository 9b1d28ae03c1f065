#include "benchmarks/peers/expression.hpp"

#include <cstddef>
#include <string_view>

#include "peers_shaders.hpp"

namespace fragpu::peers {
namespace {

opencl::Kernel operator_kernel(const opencl::Device& device, std::string_view name) {
    return device.kernel(shader_file("operators.cl"), name);
}

}  // namespace

OpenClExpression::OpenClExpression(const opencl::Device& device, const std::vector<float>& x,
                                   const std::vector<float>& y, const std::vector<float>& z)
    : on_gpu_(device.info().type == opencl::DeviceType::gpu),
      fused_(operator_kernel(device, "fused")),
      scale_(operator_kernel(device, "scale")),
      add_(operator_kernel(device, "add")),
      subtract_(operator_kernel(device, "subtract")),
      multiply_(operator_kernel(device, "multiply")),
      x_(device.alloc(x)),
      y_(device.alloc(y)),
      z_(device.alloc(z)),
      temporary_(device.zeros(x.size())),
      result_(device.zeros(x.size())) {}

void OpenClExpression::run_fused(float a, float b) const { launch(fused_, {a, b, x_, y_, z_, result_}); }

void OpenClExpression::run_unfused(float a, float b) const {
    launch(scale_, {a, x_, result_});
    launch(add_, {y_, result_});
    launch(multiply_, {z_, result_});
    launch(scale_, {b, x_, temporary_});
    launch(subtract_, {temporary_, result_});
}

void OpenClExpression::launch(const opencl::Kernel& kernel,
                              std::initializer_list<opencl::Argument> arguments) const {
    constexpr std::size_t gpu_group = 256;  // A CPU driver is left to choose: it prefers larger ones.
    if (on_gpu_ && x_.size() % gpu_group == 0) return kernel.run(x_.size(), gpu_group, arguments);
    kernel.run(x_.size(), arguments);
}

}  // namespace fragpu::peers
