#pragma once

#include <complex>
#include <cstddef>
#include <memory>

#include "benchmarks/peers/device.hpp"

namespace fragpu::peers {

using Complexes = Array<std::complex<float>>;

/// VkFFT on OpenCL, from one square array to another: of each row, or in two dimensions. Both must outlive
/// it.
class VkFft {
public:
    VkFft(const Complexes& in, Complexes& out, std::size_t side, int dimensions);
    VkFft(const VkFft&) = delete;
    VkFft& operator=(const VkFft&) = delete;
    ~VkFft();

    void run();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fragpu::peers
