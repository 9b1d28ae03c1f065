#include "icd/stream.hpp"

#include <bit>
#include <exception>
#include <utility>

#include "core/device.hpp"

namespace fragpu::icd {
namespace {

/// Returns the status of a command whose work it is.
template <class Step>
cl_int status_after(const Event& command, const Step& step) {
    try {
        step();
        return CL_COMPLETE;
    } catch (const std::exception& error) {
        if (!is_exiting()) command.context->report(error.what());
        return code_of_exception();
    } catch (const Failure& failure) {
        return failure.code;
    }
}

}  // namespace

Stream::Stream()
    : device_(*detail::Access::device(Device::get().gpu())),
      has_clock_(device_.driver().capabilities.timestamp_bits > 0) {}

/// Never destroyed, like the device.
Stream& Stream::get() {
    static auto& stream = *new Stream;
    return stream;
}

bool Stream::issue(Event& command, bool is_doomed) {
    if (flights_.empty()) first_issue_ = std::chrono::steady_clock::now();
    Flight& flight = flights_.emplace_back(Flight{&command});
    flight.status = is_doomed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
                              : status_after(command, [&] { carry_out(flight); });
    // A flush costs as much as a launch, so they grow rarer as the device gets more to do.
    if (flights_.size() > 1 && std::has_single_bit(flights_.size())) flush();
    return flight.status != CL_COMPLETE || !flight.verdicts.empty();
}

void Stream::carry_out(Flight& flight) {
    const Event& command = *flight.command;
    const bool is_timed = has_clock_ && command.is_profiled();
    if (!command.work && !is_timed) return;
    if (!exit_delay_) exit_delay_.emplace();
    fence_.reset();
    Device::get().use([&](const GPU& gpu) {
        gl::Driver& driver = device_.driver();
        if (!is_timed) return command.work(gpu);
        const std::size_t first = readings_.take(driver);
        // The host's share of a transfer is part of its time.
        if (command.type != CL_COMMAND_NDRANGE_KERNEL && command.type != CL_COMMAND_TASK) driver.gl.Flush();
        if (command.work) command.work(gpu);
        readings_.take(driver);
        flight.first_reading = first;
    });
}

bool Stream::is_overdue() const {
    constexpr std::size_t most_flights = 1024;
    constexpr std::chrono::milliseconds longest_flight(50);
    return flights_.size() >= most_flights ||
           (!flights_.empty() && std::chrono::steady_clock::now() - first_issue_ > longest_flight);
}

void Stream::flush() try {
    if (!exit_delay_) return;
    const detail::Device::Call call(device_, detail::Device::Call::never_wait);
    device_.driver().gl.Flush();
} catch (const std::exception&) {
    // land() meets it again.
}

bool Stream::has_caught_up() try {
    if (!exit_delay_) return true;
    const detail::Device::Call call(device_, detail::Device::Call::never_wait);
    if (!fence_) fence_.emplace(device_.driver());
    return fence_->is_passed(device_.driver());
} catch (const std::exception&) {
    return true;
}

std::vector<Stream::Flight> Stream::land() {
    if (exit_delay_) wait_for_device();
    readings_.clear();
    fence_.reset();
    exit_delay_.reset();
    return std::exchange(flights_, {});
}

void Stream::wait_for_device() {
    for (Flight& flight : flights_) {
        if (flight.status != CL_COMPLETE || flight.verdicts.empty()) continue;
        flight.status = status_after(*flight.command, [&] {
            const detail::Device::Call call(device_);
            device_.failures().refuse_unless_sound(flight.verdicts);
        });
    }

    // What goes wrong now, such as a reset of the device, may have spoilt any of them.
    std::vector<cl_ulong> times;
    const cl_int status = status_after(*flights_.back().command, [&] {
        const detail::Device::Call call(device_);
        Device::get().gpu().finish();
        times = readings_.collect(device_.driver());
    });
    for (Flight& flight : flights_) {
        if (flight.status == CL_COMPLETE) flight.status = status;
        if (flight.status != CL_COMPLETE || !flight.first_reading) continue;
        flight.start = times[*flight.first_reading];
        flight.end = times[*flight.first_reading + 1];
    }
}

}  // namespace fragpu::icd
