#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "benchmarks/backends.hpp"
#include "benchmarks/peers/device.hpp"
#include "benchmarks/row.hpp"

namespace fragpu::benchmarks {

namespace contenders {
inline constexpr const char* boost_compute = "Boost.Compute";
inline constexpr const char* clblast = "CLBlast";
inline constexpr const char* unfused = "OpenCL, five kernels";
inline constexpr const char* even_side = "fragpu, power of two";
inline constexpr const char* vkfft = "VkFFT";
inline constexpr const char* own_kernel = "fragpu, as a kernel";
inline constexpr const char* whole_copy = "fragpu, copying it all";
inline constexpr const char* same_row = "fragpu, the same row each time";
}  // namespace contenders

using Timings = std::vector<Timing>;

/// The devices, and how work is timed on them.
struct Contest {
    Backends backends;
    GPU gpu = backends.gpu;
    peers::Device peer{backends.peer};

    Contender ours(std::function<void()> launch, std::string name = contenders::fragpu) const;
    Contender theirs(std::string name, std::function<void()> launch) const;
    Timings time(std::vector<Contender> entries) const;
};

/// Throws unless the contender's result is right.
void require_right(bool right, std::string_view contender, std::string_view work);

}  // namespace fragpu::benchmarks
