#include "cli/steps.hpp"

#include <algorithm>
#include <chrono>

#include "cli/progress.hpp"

namespace fragpu::cli {

void repeat(const GPU& gpu, std::size_t steps, const std::function<void()>& step) {
    LiveProgress progress("steps", steps);
    std::size_t batch = 1;
    for (std::size_t done = 0; done < steps;) {
        const auto start = Progress::Clock::now();
        for (const std::size_t end = done + std::min(batch, steps - done); done < end; ++done) step();
        gpu.finish();
        if (Progress::Clock::now() - start < std::chrono::milliseconds(50)) batch *= 2;
        progress.update(done);
    }
}

}  // namespace fragpu::cli
