#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <fragpu/clc.hpp>

namespace fragpu::playground {

/// A kernel of OpenCL C with its global and local sizes, run within the page's limits.
struct OpenClLaunch {
    std::string source, build_options, name;
    std::vector<std::size_t> global;
    std::vector<std::size_t> local;  ///< Empty if fragpu chooses.
    clc::Kernel kernel;

    void run(std::span<const clc::Argument> arguments) const;

    /// Throws Errc::limit_exceeded for work that would take hours. Returns whether a loop that only the data
    /// can end might hold the device for long, which calls for a rehearsal.
    bool weigh(std::span<const clc::Argument> arguments) const;

    /// Runs the first work-group alone, and throws if a loop does not end. That takes a moment, where all
    /// groups would take long to find it. The arguments must be copies.
    void rehearse(const GPU& gpu, std::span<const clc::Argument> arguments) const;
};

}  // namespace fragpu::playground
