#pragma once

#include <initializer_list>
#include <vector>

#include <fragpu/opencl.hpp>

namespace fragpu::peers {

/// `(a * x + y) * z - b * x` as five OpenCL kernels, which work in place where they can.
class UnfusedExpression {
public:
    UnfusedExpression(const opencl::Device& device, const std::vector<float>& x, const std::vector<float>& y,
                      const std::vector<float>& z);

    /// Queues the kernels.
    void run(float a, float b) const;

    [[nodiscard]] std::vector<float> read() const { return result_.read(); }

private:
    void launch(const opencl::Kernel& kernel, std::initializer_list<opencl::Argument> arguments) const;

    bool on_gpu_;
    opencl::Kernel scale_, add_, subtract_, multiply_;
    opencl::Buffer<float> x_, y_, z_, temporary_, result_;
};

}  // namespace fragpu::peers
