#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>

#include "benchmarks/measure.hpp"

namespace fragpu::benchmarks {

namespace contenders {
inline constexpr const char* fragpu = "fragpu";
inline constexpr const char* opencl = "OpenCL";
inline constexpr const char* loop = "C++ loop";
inline constexpr const char* hand_written = "hand-written shader";
inline constexpr const char* classic = "classic technique";
inline constexpr const char* blocking_read = "read(), then the runs";
inline constexpr const char* int_a_cell = "OpenCL, an int a cell";
}  // namespace contenders

/// A floor for a contender's time over fragpu's.
struct Target {
    std::string against;
    double ratio;
};

struct Row {
    std::string work;
    std::vector<Timing> timings;
    std::vector<Target> targets;

    std::optional<double> milliseconds(std::string_view contender) const;
    /// The contender's time over fragpu's.
    std::optional<double> ratio(std::string_view contender) const;
};

/// One row of the benchmark. Running it throws if any contender's results are wrong.
struct Case {
    std::string work;
    std::function<std::vector<Timing>()> run;
    std::vector<Target> targets{};
};

/// The cases that this GPU can run, with the targets for its kind of device.
std::vector<Case> cases_for(const GPU& gpu, const opencl::Device& peer);

/// The four workloads at ten times their sizes, to see how time grows.
std::vector<Case> tenfold_cases(const GPU& gpu, const opencl::Device& peer);

}  // namespace fragpu::benchmarks
