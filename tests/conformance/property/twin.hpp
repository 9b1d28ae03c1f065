#pragma once

#include <string>
#include <vector>

#include <fragpu/opencl.hpp>

#include "conformance/property/kernel.hpp"

namespace fragpu::property {

/// A random kernel's own statements, compiled as OpenCL C.
class Twin {
public:
    Twin(opencl::Device device, const RandomKernel& kernel);

    /// The numbers of each result.
    std::vector<Numbers> run(const Inputs& inputs) const;

private:
    opencl::Device device_;
    const RandomKernel& kernel_;
    opencl::Kernel compiled_;
};

}  // namespace fragpu::property
