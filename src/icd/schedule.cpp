#include "icd/schedule.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <mutex>
#include <utility>

#include "icd/exit.hpp"
#include "icd/running.hpp"

namespace fragpu::icd {
namespace {

constinit std::mutex schedule_mutex;

/// Never the same twice, since a browser's clock is coarse and programs divide by a command's time. The
/// caller has the schedule's mutex.
cl_ulong nanoseconds_now() {
    static cl_ulong last = 0;
    const std::chrono::nanoseconds time = std::chrono::steady_clock::now().time_since_epoch();
    return last = std::max(last + 1, static_cast<cl_ulong>(time.count()));
}

bool is_ended(cl_int status) { return status <= CL_COMPLETE; }

bool gives_data_to_host(cl_command_type type) {
    return type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_READ_BUFFER_RECT ||
           type == CL_COMMAND_MAP_BUFFER;
}

cl_int carry_out(const Event& command) {
    try {
        if (command.work) Device::get().use(command.work);
        return CL_COMPLETE;
    } catch (const std::exception& error) {
        if (!is_exiting()) command.context->report(error.what());
        return code_of_exception();
    } catch (const Failure& failure) {
        return failure.code;
    }
}

}  // namespace

void Schedule::submit(const std::shared_ptr<Event>& command, const Events& wait_list) {
    Queue& queue = *command->queue;
    const bool is_in_order = (queue.properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    const bool is_barrier = command->type == CL_COMMAND_BARRIER;
    command->follows_all_ = wait_list.empty() && (is_barrier || command->type == CL_COMMAND_MARKER);

    const std::lock_guard lock(schedule_mutex);
    command->place_ = queue.unfinished_.insert(queue.unfinished_.end(), command);
    advance(*command, CL_QUEUED);
    for (const auto& earlier : wait_list) follow(*command, *earlier, true);
    if (command->follows_all_ && !is_in_order) {
        for (auto earlier = command->place_; earlier != queue.unfinished_.begin();) {
            follow(*command, **--earlier, false);
            if ((*earlier)->follows_all_) break;
        }
    } else if (queue.barrier_ != nullptr) {
        follow(*command, *queue.barrier_, false);
    }
    if (is_in_order || is_barrier) queue.barrier_ = command.get();
    if (command->awaited_ == 0) start(*command);
}

void Schedule::follow(Event& command, Event& earlier, bool shares_failure) {
    if (!is_ended(earlier.status_)) {
        earlier.followers_.push_back({&command, shares_failure});
        ++command.awaited_;
    } else if (shares_failure) {
        inherit(command, earlier);
    }
}

void Schedule::inherit(Event& command, const Event& ended) {
    if (ended.status_ != CL_COMPLETE) command.is_doomed_ = true;
    command.faults_.add(ended.faults_);
}

void Schedule::advance(Event& event, cl_int status) {
    event.status_ = status;
    if (status >= 0) event.times_[static_cast<std::size_t>(status)] = nanoseconds_now();
    for (Event::Callback& callback : std::exchange(event.callbacks_, {})) {
        if (callback.status < status) {
            event.callbacks_.push_back(std::move(callback));
        } else {
            call_back(std::bind_front(std::move(callback.call), status < 0 ? status : callback.status));
        }
    }
    if (!is_ended(status)) return;
    for (const auto& [follower, shares_failure] : std::exchange(event.followers_, {})) {
        if (shares_failure) inherit(*follower, event);
        if (--follower->awaited_ == 0) start(*follower);
    }
    wake_waiters();
}

void Schedule::start(Event& command) {
    advance(command, CL_SUBMITTED);
    post_to_device([&command] { run(command); });
}

void Schedule::run(Event& command) {
    std::unique_lock lock(schedule_mutex);
    const bool is_doomed = command.is_doomed_;
    if (!is_doomed) advance(command, CL_RUNNING);
    lock.unlock();
    const cl_int status = is_doomed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : carry_out(command);
    command.work = nullptr;

    // Whoever waits finds that the command holds nothing any more.
    lock.lock();
    const std::shared_ptr<Event> last_hold = std::move(*command.place_);
    Queue& queue = *command.queue;
    queue.unfinished_.erase(command.place_);
    if (queue.barrier_ == &command) queue.barrier_ = nullptr;
    advance(command, settle_faults(command, status));
}

/// Returns the status that the command ends with. A program may trust a read's data on its status alone.
cl_int Schedule::settle_faults(Event& command, cl_int status) {
    if (status != CL_COMPLETE && !command.is_doomed_) command.faults_.add(status);
    command.queue->faults_.add(command.faults_);
    if (status != CL_COMPLETE) return status;
    command.faults_ = command.queue->faults_;
    return gives_data_to_host(command.type) ? command.faults_.first() : CL_COMPLETE;
}

bool Schedule::end(Event& event, cl_int status) {
    const std::lock_guard lock(schedule_mutex);
    if (is_ended(event.status_)) return false;
    advance(event, status);
    return true;
}

cl_int Schedule::status(const Event& event) {
    const std::lock_guard lock(schedule_mutex);
    return event.status_;
}

std::optional<Event::Times> Schedule::times(const Event& command) {
    const std::lock_guard lock(schedule_mutex);
    if (command.status_ != CL_COMPLETE) return std::nullopt;
    return command.times_;
}

void Schedule::call_back_at(Event& event, cl_int status, std::function<void(cl_int)> call) {
    const std::lock_guard lock(schedule_mutex);
    if (status < event.status_) {
        event.callbacks_.push_back({status, std::move(call)});
    } else {
        call_back(std::bind_front(std::move(call), event.status_ < 0 ? event.status_ : status));
    }
}

cl_int Schedule::wait(const Event& event) {
    std::unique_lock lock(schedule_mutex);
    if (wait_until(lock, [&] { return is_ended(event.status_); })) return event.status_;
    event.context->report("this call would wait for ever, for a user event that no other thread can set");
    throw Failure{CL_INVALID_OPERATION};
}

void Schedule::withdraw(Event& command) {
    const std::lock_guard lock(schedule_mutex);
    command.is_doomed_ = true;
}

void Schedule::finish(Queue& queue) {
    std::unique_lock lock(schedule_mutex);
    // The newest first, since in order that is the only wait.
    const Events commands(queue.unfinished_.rbegin(), queue.unfinished_.rend());
    lock.unlock();
    for (const auto& command : commands) wait(*command);
}

cl_int Schedule::take_fault(Queue& queue) {
    const std::lock_guard lock(schedule_mutex);
    return queue.faults_.tell();
}

cl_int Schedule::take_fault(Event& event) {
    const std::lock_guard lock(schedule_mutex);
    return event.faults_.tell();
}

}  // namespace fragpu::icd
