#pragma once

#include <chrono>
#include <memory>

#include <fragpu/detail/array.hpp>

namespace fragpu {

namespace detail {
struct TimerState;
}

/// How long some work took on the device, from GPU::time().
class Timer {
public:
    /// An empty handle: it converts to false, and ready() and get() throw Errc::empty_handle.
    Timer() = default;

    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// Whether get() would return without waiting for the device. Never blocks.
    bool ready() const;

    /// Waits for the work, and returns the time from its start to its end by the device's own clock.
    /// Throws Errc::unsupported if an ES driver says that the clock was interrupted meanwhile.
    std::chrono::duration<double> get() const;

private:
    friend class GPU;
    explicit Timer(std::shared_ptr<detail::Device> device);
    void stop();

    std::shared_ptr<detail::TimerState> state_;
};

}  // namespace fragpu
