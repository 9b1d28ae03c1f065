// A row of a benchmark: what is to be timed, and what came of it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/gpu.hpp>

#include "benchmarks/measure.hpp"

namespace fragpu::benchmarks {

namespace contenders {
inline constexpr const char* fragpu = "fragpu";
inline constexpr const char* opencl = "OpenCL";
inline constexpr const char* clc = "OpenCL C on fragpu";
inline constexpr const char* own_language = "fragpu's own language";
inline constexpr const char* hand_written = "hand-written shader";
inline constexpr const char* first_run = "fragpu, first run";
}  // namespace contenders

/// A floor for a contender's time over fragpu's, or a ceiling.
struct Target {
    std::string against;
    double ratio;
    bool is_ceiling = false;

    bool is_met_by(double measured) const { return is_ceiling ? measured <= ratio : measured >= ratio; }
};

struct Row {
    std::string work;
    std::vector<Timing> timings;
    std::vector<Target> targets;
    std::string size;
    Engine engine;

    std::optional<double> milliseconds(std::string_view contender) const;
    /// The contender's time over fragpu's.
    std::optional<double> ratio(std::string_view contender) const;
};

/// Running it throws if any contender's results are wrong.
struct Case {
    std::string work;
    std::function<std::vector<Timing>()> run;
    std::vector<Target> targets{};
    std::string size{};              ///< Given where it depends on the device, so that the name need not.
    std::optional<Engine> engine{};  ///< Given where the case does not run on the benchmark's own GPU.

    Row row(const GPU& gpu) const { return {work, run(), targets, size, engine.value_or(gpu.info().engine)}; }
};

/// The cases whose names contain `filter`. Throws Errc::bad_argument, listing the names, if there is none.
std::vector<Case> select_cases(const std::vector<Case>& cases, std::string_view filter);

}  // namespace fragpu::benchmarks
