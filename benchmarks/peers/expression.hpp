#pragma once

#include <initializer_list>
#include <vector>

#include <fragpu/opencl.hpp>

namespace fragpu::peers {

/// `(a * x + y) * z - b * x` in OpenCL.
class OpenClExpression {
public:
    OpenClExpression(const opencl::Device& device, const std::vector<float>& x, const std::vector<float>& y,
                     const std::vector<float>& z);

    /// Queues one kernel that does it all.
    void run_fused(float a, float b) const;
    /// Queues a kernel for each operator. They work in place where they can.
    void run_unfused(float a, float b) const;

    [[nodiscard]] std::vector<float> read() const { return result_.read(); }

private:
    void launch(const opencl::Kernel& kernel, std::initializer_list<opencl::Argument> arguments) const;

    bool on_gpu_;
    opencl::Kernel fused_, scale_, add_, subtract_, multiply_;
    opencl::Buffer<float> x_, y_, z_, temporary_, result_;
};

}  // namespace fragpu::peers
