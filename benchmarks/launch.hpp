#pragma once

#include <cstddef>

#include <fragpu/fragpu.hpp>

namespace fragpu::benchmarks {

/// What it costs to launch an add of four floats.
struct LaunchCost {
    static constexpr double target_overhead_microseconds = 5;

    double library_microseconds;
    double bare_microseconds;     ///< Of the GL calls alone.
    std::size_t objects_created;  ///< GL objects, by all the library's launches after the first.

    double overhead_microseconds() const { return library_microseconds - bare_microseconds; }
};

LaunchCost measure_launch(const GPU& gpu);

}  // namespace fragpu::benchmarks
