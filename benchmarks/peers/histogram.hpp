#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <fragpu/opencl.hpp>

namespace fragpu::peers {

/// Counts values from 0 to 1 in OpenCL, with an atomic increment for each.
class OpenClHistogram {
public:
    OpenClHistogram(const opencl::Device& device, const std::vector<float>& x, std::size_t bins);

    void run() const;
    [[nodiscard]] std::vector<std::uint32_t> read() const { return counts_.read(); }

private:
    opencl::Kernel clear_, count_;
    opencl::Buffer<float> x_;
    opencl::Buffer<std::uint32_t> counts_;
};

}  // namespace fragpu::peers
