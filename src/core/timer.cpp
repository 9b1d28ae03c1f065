#include <fragpu/timer.hpp>

#include <optional>

#include "core/device.hpp"
#include "gl/fence.hpp"
#include "support/fail.hpp"

namespace fragpu {

using detail::Device;

/// Two timestamps rather than an elapsed-time query, which could not nest or overlap a host's own.
struct detail::TimerState {
    std::shared_ptr<Device> device;
    gl::Handle start{}, end{};
    std::optional<gl::Fence> fence{};
    std::size_t interruptions_before = 0;
    std::optional<std::chrono::duration<double>> result{};
};

namespace {

gl::Handle timestamp(gl::Driver& driver) {
    const gl::Functions& gl = driver.gl;
    if (driver.capabilities.timestamp_bits == 0) {
        fail(Errc::unsupported,
             "this driver has no timestamps, which on GL ES come with EXT_disjoint_timer_query; "
             "time the work on the host, between two calls of finish()");
    }
    gl::Handle query = driver.create(gl::Objects::Kind::query);
    gl.QueryCounter(query.name(), GL_TIMESTAMP);
    // A software device works tile by tile, so a stamp must not share a submission with later work.
    if (driver.capabilities.info.software) gl.Flush();
    driver.check_errors("reading the device's clock");
    return query;
}

/// On ES a change of the device's speed can spoil timestamps. Asking clears the driver's flag, so the
/// answers are counted for all timers.
std::size_t clock_interruptions(gl::Driver& driver) {
    constexpr GLenum gpu_disjoint = 0x8FBB;
    if (driver.capabilities.es() && driver.gl.integer(gpu_disjoint) != 0) ++driver.clock_interruptions;
    return driver.clock_interruptions;
}

GLuint64 nanoseconds(const gl::Functions& gl, const gl::Handle& query) {
    GLuint64 time = 0;
    gl.GetQueryObjectui64v(query.name(), GL_QUERY_RESULT, &time);
    return time;
}

/// A clock of few bits can start again between two readings. One of 64 never does, but a software device's
/// can step back a little between its threads.
GLuint64 nanoseconds_between(GLuint64 start, GLuint64 end, int bits) {
    if (end >= start) return end - start;
    return bits < 64 ? end + (GLuint64{1} << bits) - start : 0;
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
    const GLuint64 start = nanoseconds(driver.gl, state.start);
    const GLuint64 end = nanoseconds(driver.gl, state.end);
    driver.check_reset();
    driver.check_errors("reading the device's clock");
    if (clock_interruptions(driver) != state.interruptions_before)
        fail(Errc::unsupported,
             "the device's clock was interrupted, so this time is not known; time the work again");
    state.result = std::chrono::duration<GLuint64, std::nano>(
        nanoseconds_between(start, end, driver.capabilities.timestamp_bits));
    return *state.result;
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

}  // namespace fragpu
