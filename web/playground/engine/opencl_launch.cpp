#include "opencl_launch.hpp"

#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <string_view>

#include "support/fail.hpp"

namespace fragpu::playground {
namespace {

using Counts = std::vector<std::size_t>;

clc::WorkSize work_size(const Counts& counts) {
    if (counts.size() == 1) return counts[0];
    return counts.size() == 2 ? clc::WorkSize(counts[0], counts[1])
                              : clc::WorkSize(counts[0], counts[1], counts[2]);
}

/// A build option by which a function such as get_global_size gives these counts, whatever the launch is.
std::string answering(std::string_view function, const Counts& counts) {
    std::string option = concat("-D", function, "(axis)=(");
    for (std::size_t axis = 0; axis < counts.size(); ++axis)
        append(option, "(axis)==", axis, '?', counts[axis], "u:");
    return option + "1u) ";
}

}  // namespace

void OpenClLaunch::run(std::span<const clc::Argument> arguments) const {
    if (local.empty()) return kernel.run(work_size(global), arguments);
    kernel.run(work_size(global), work_size(local), arguments);
}

bool OpenClLaunch::weigh(std::span<const clc::Argument> arguments) const {
    constexpr double most_operations = 1e12, quick_operations = 1e8, few_turns = 16, turns_in_a_draw = 50'000;
    constexpr std::size_t few_items = 1024;
    const auto group = local.empty() ? std::nullopt : std::optional(work_size(local));
    const double likely = kernel.operations(work_size(global), group, arguments, few_turns);
    if (likely > most_operations) {
        fail(Errc::limit_exceeded, "a step of '", name, "' would take about 10^",
             std::lround(std::log10(likely)),
             " operations, and the page allows 10^12; make the global size smaller, or the loops shorter");
    }
    // A small launch is its own rehearsal. Through atomics, a lone group may take on the work of all.
    const std::size_t items =
        std::accumulate(global.begin(), global.end(), std::size_t{1}, std::multiplies());
    if (items <= few_items || source.find("atom") != std::string::npos) return false;
    return kernel.operations(work_size(global), group, arguments, turns_in_a_draw) >
           likely + quick_operations;
}

void OpenClLaunch::rehearse(const GPU& gpu, std::span<const clc::Argument> arguments) const {
    constexpr int most_rounds = 500;
    Counts group = local;
    if (group.empty()) {
        group.assign(global.size(), 1);
        group[0] = std::gcd(global[0], std::size_t{16});
    }
    Counts groups = global;
    for (std::size_t axis = 0; axis < groups.size(); ++axis) groups[axis] /= group[axis];

    int rounds = 0;
    const clc::Options options{.print = [](std::string_view) {},
                               .should_stop = [&] { return ++rounds > most_rounds; }};
    const std::string answers = answering("get_global_size", global) + answering("get_num_groups", groups);
    try {
        const clc::Kernel alone = clc::Program(gpu, source, answers + build_options, options).kernel(name);
        alone.run(work_size(group), work_size(group), arguments);
        gpu.finish();
    } catch (const Error& error) {
        // The run itself finds any other fault, which may be there only because the group is alone.
        const bool is_stuck = std::string_view(error.what()).find("can never end") != std::string_view::npos;
        if (is_stuck || rounds > most_rounds) throw;
    }
}

}  // namespace fragpu::playground
