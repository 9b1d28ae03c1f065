#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace fragpu::benchmarks {

struct Contender {
    std::string name;
    /// Queues the work once.
    std::function<void()> launch;
    /// Waits for all that was queued.
    std::function<void()> finish;
    /// If set, it is called and waited for before each launch, off the clock. Each launch is then waited for.
    std::function<void()> prepare{};
};

struct Timing {
    std::string name;
    double milliseconds = 0;  ///< The median time of one launch.
};

/// The time of so many launches, with the wait for them.
double milliseconds_for(const Contender& contender, std::size_t launches);

/// Times the contenders in turns, so that a noisy moment falls on all of them. Each sample is enough
/// launches to last some milliseconds, and ends with a wait for the device. It takes 15 samples, or as few
/// as 5 once they have taken longer than `patience`.
std::vector<Timing> measure(const std::vector<Contender>& contenders,
                            std::chrono::seconds patience = std::chrono::hours(24));

}  // namespace fragpu::benchmarks
