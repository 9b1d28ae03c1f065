#include "benchmarks/measure.hpp"

#include <algorithm>
#include <chrono>

namespace fragpu::benchmarks {
namespace {

double milliseconds_in_a_row(const Contender& contender, std::size_t launches) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t launch = 0; launch < launches; ++launch) contender.launch();
    contender.finish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::size_t launches_a_sample(const Contender& contender) {
    constexpr double least_milliseconds = 25;
    milliseconds_for(contender, 2);  // Drivers compile, and pools fill, on first use.
    std::size_t launches = 1;
    while (milliseconds_for(contender, launches) < least_milliseconds) launches *= 2;
    return launches;
}

}  // namespace

double milliseconds_for(const Contender& contender, std::size_t launches) {
    if (!contender.prepare) return milliseconds_in_a_row(contender, launches);
    double total = 0;
    for (std::size_t launch = 0; launch < launches; ++launch) {
        contender.prepare();
        contender.finish();
        total += milliseconds_in_a_row(contender, 1);
    }
    return total;
}

std::vector<Timing> measure(const std::vector<Contender>& contenders, std::chrono::seconds patience) {
    constexpr std::size_t least_samples = 5;
    constexpr std::size_t most_samples = 15;
    std::vector<std::size_t> launches(contenders.size());
    std::ranges::transform(contenders, launches.begin(), launches_a_sample);

    std::vector<std::vector<double>> times(contenders.size());
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (std::size_t sample = 0; sample < most_samples; ++sample) {
        if (sample >= least_samples && std::chrono::steady_clock::now() > deadline) break;
        for (std::size_t at = 0; at < contenders.size(); ++at) {
            milliseconds_for(contenders[at], 1);  // Takes the cost of coming after another contender.
            times[at].push_back(milliseconds_for(contenders[at], launches[at]) /
                                static_cast<double>(launches[at]));
        }
    }

    std::vector<Timing> timings;
    for (std::size_t at = 0; at < contenders.size(); ++at) {
        std::ranges::sort(times[at]);
        timings.push_back({contenders[at].name, times[at][times[at].size() / 2]});
    }
    return timings;
}

}  // namespace fragpu::benchmarks
