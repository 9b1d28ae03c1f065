#pragma once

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
};

struct Timing {
    std::string name;
    double milliseconds = 0;  ///< The median time of one launch.
};

/// Times the contenders in turns, so that a noisy moment falls on all of them. Each sample is enough
/// launches to last some milliseconds, and ends with a wait for the device.
std::vector<Timing> measure(const std::vector<Contender>& contenders);

}  // namespace fragpu::benchmarks
