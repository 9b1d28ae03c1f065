#include <fragpu/timer.hpp>

#include <optional>

#include "core/device.hpp"
#include "gl/fence.hpp"
#include "gl/timestamp.hpp"
#include "support/fail.hpp"

namespace fragpu {

using detail::Device;

/// Two timestamps rather than an elapsed-time query, which could not nest or overlap a host's own.
struct detail::TimerState {
    std::shared_ptr<Device> device;
    std::optional<gl::Timestamp> start{}, end{};
    std::optional<gl::Fence> fence{};
    std::size_t interruptions_before = 0;
    std::optional<std::chrono::duration<double>> result{};
};

namespace {

gl::Timestamp timestamp(gl::Driver& driver) {
    gl::Timestamp stamp(driver);
    driver.check_errors("reading the device's clock");
    return stamp;
}

/// On ES a change of the device's speed can spoil timestamps. Asking clears the driver's flag, so the
/// answers are counted for all timers.
std::size_t clock_interruptions(gl::Driver& driver) {
    constexpr GLenum gpu_disjoint = 0x8FBB;
    if (driver.capabilities.es() && driver.gl.integer(gpu_disjoint) != 0) ++driver.clock_interruptions;
    return driver.clock_interruptions;
}

detail::TimerState& require(const std::shared_ptr<detail::TimerState>& state) {
    if (!state) fail(Errc::empty_handle, "this Timer is empty; make one with GPU::time()");
    return *state;
}

}  // namespace

Timer::Timer(std::shared_ptr<Device> device) try
    : state_(std::make_shared<detail::TimerState>(detail::TimerState{std::move(device)})) {
    const Device::Call call(*state_->device);
    state_->start = timestamp(state_->device->driver());
    state_->interruptions_before = clock_interruptions(state_->device->driver());
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void Timer::stop() try {
    const Device::Call call(*state_->device);
    state_->end = timestamp(state_->device->driver());
    state_->fence.emplace(state_->device->driver());
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

bool Timer::ready() const try {
    const detail::TimerState& state = require(state_);
    const Device::Call call(*state.device, Device::Call::never_wait);
    return state.fence->is_passed(state.device->driver());
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

std::chrono::duration<double> Timer::get() const try {
    detail::TimerState& state = require(state_);
    if (state.result) return *state.result;
    const Device::Call call(*state.device, Device::Call::never_wait);
    gl::Driver& driver = state.device->driver();
    const std::chrono::duration<double> time = state.end->since(*state.start, driver);
    driver.check_reset();
    driver.check_errors("reading the device's clock");
    if (clock_interruptions(driver) != state.interruptions_before)
        fail(Errc::unsupported,
             "the device's clock was interrupted, so this time is not known; time the work again");
    state.result = time;
    return time;
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

}  // namespace fragpu
