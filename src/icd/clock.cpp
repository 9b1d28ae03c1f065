#include "icd/clock.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

namespace fragpu::icd {
namespace {

template <class Duration>
cl_ulong in_nanoseconds(Duration time) {
    return static_cast<cl_ulong>(std::chrono::round<std::chrono::nanoseconds>(time).count());
}

}  // namespace

cl_ulong nanoseconds_now() {
    static std::atomic<cl_ulong> last = 0;
    const cl_ulong now = in_nanoseconds(std::chrono::steady_clock::now().time_since_epoch());
    for (cl_ulong before = last;;) {
        const cl_ulong time = std::max(before + 1, now);
        if (last.compare_exchange_weak(before, time)) return time;
    }
}

std::size_t Readings::take(gl::Driver& driver) {
    const std::size_t index = asked_at_.size();
    const cl_ulong now = nanoseconds_now();
    if (index < stamps_.size()) {
        stamps_[index].renew(driver);
    } else {
        stamps_.emplace_back(driver);
    }
    asked_at_.push_back(now);
    return index;
}

std::vector<cl_ulong> Readings::collect(const gl::Driver& driver) const {
    std::vector<cl_ulong> times(asked_at_.size());
    if (times.empty()) return times;
    for (std::size_t at = 1; at < times.size(); ++at)
        times[at] = times[at - 1] + in_nanoseconds(stamps_[at].since(stamps_[at - 1], driver));

    // The last one's age puts them all on the host's clock, but none was taken before it was asked for.
    const cl_ulong age = in_nanoseconds(stamps_[times.size() - 1].age(driver));
    const cl_ulong now = nanoseconds_now();
    cl_ulong first = now - std::min(now, age + times.back());
    for (std::size_t at = 0; at < times.size(); ++at)
        first = std::max(first, asked_at_[at] - std::min(asked_at_[at], times[at]));

    // Nor is one in the future, though the device's clock may have drifted or been interrupted.
    cl_ulong before = 0;
    for (cl_ulong& time : times) time = before = std::max(before + 1, std::min(first + time, now));
    return times;
}

}  // namespace fragpu::icd
