#include "icd/schedule.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

#include "icd/clock.hpp"
#include "icd/running.hpp"
#include "icd/spin.hpp"
#include "icd/stream.hpp"

namespace fragpu::icd {
namespace {

constinit std::mutex schedule_mutex;

/// Of all queues.
struct Traffic {
    std::size_t unfinished = 0;
    std::size_t tasks = 0;  // That Schedule::post() has given the device, and that have not returned.
    Urgency urgency = Urgency::none;  // The highest of the commands in flight.
};

constinit Traffic traffic;

bool is_ended(cl_int status) { return status <= CL_COMPLETE; }

bool is_in_order(const Queue& queue) {
    return (queue.properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

/// Bounds the memory of commands. Those that wait for a user event can be any number, so the wait also ends
/// when the device has nothing to do.
void wait_for_room(std::unique_lock<std::mutex>& lock) {
    constexpr std::size_t most_unfinished = 4096;
    if (traffic.unfinished < most_unfinished) return;
    static_cast<void>(
        wait_until(lock, [] { return traffic.unfinished <= most_unfinished / 2 || traffic.tasks == 0; }));
}

}  // namespace

void Schedule::submit(const std::shared_ptr<Event>& command, const Events& wait_list) {
    Queue& queue = *command->queue;
    const bool is_barrier = command->type == CL_COMMAND_BARRIER;
    command->follows_all_ = wait_list.empty() && (is_barrier || command->type == CL_COMMAND_MARKER);

    Lock lock = lock_of(schedule_mutex);
    wait_for_room(lock);
    command->place_ = queue.unfinished_.insert(queue.unfinished_.end(), command);
    ++traffic.unfinished;
    advance(*command, CL_QUEUED);
    for (const auto& earlier : wait_list) follow(*command, *earlier, true);
    if (command->follows_all_ && !is_in_order(queue)) {
        for (auto earlier = command->place_; earlier != queue.unfinished_.begin();) {
            follow(*command, **--earlier, false);
            if ((*earlier)->follows_all_) break;
        }
    } else if (queue.barrier_ != nullptr) {
        follow(*command, *queue.barrier_, false);
    }
    if (is_in_order(queue) || is_barrier) queue.barrier_ = command.get();
    if (command->awaited_ == 0) post(command.get());
}

/// The device keeps to the order of issue. So a command need not wait for one in flight, unless it might have
/// to fail with it.
void Schedule::follow(Event& command, Event& earlier, bool shares_failure) {
    if (is_ended(earlier.status_)) {
        if (shares_failure) inherit(command, earlier);
        return;
    }
    const bool is_held = !earlier.is_in_flight_ || (shares_failure && earlier.may_fail_);
    if (is_held || shares_failure) earlier.followers_.push_back({&command, shares_failure, is_held});
    if (is_held) ++command.awaited_;
    if (is_held && earlier.is_in_flight_) hasten(earlier, Urgency::soon);
}

void Schedule::inherit(Event& command, const Event& ended) {
    if (ended.status_ != CL_COMPLETE) command.is_doomed_ = true;
    command.faults_.add(ended.faults_);
}

void Schedule::advance(Event& event, cl_int status) {
    event.status_ = status;
    if (status >= 0 && event.is_profiled())
        event.times_[static_cast<std::size_t>(status)] = nanoseconds_now();
    for (Event::Callback& callback : std::exchange(event.callbacks_, {})) {
        if (callback.status < status) {
            event.callbacks_.push_back(std::move(callback));
        } else {
            call_back(std::bind_front(std::move(callback.call), status < 0 ? status : callback.status));
        }
    }
    if (!is_ended(status)) return;
    event.is_in_flight_ = false;
    for (Event::Follower& follower : std::exchange(event.followers_, {})) {
        if (follower.shares_failure) inherit(*follower.command, event);
        release(follower);
    }
}

void Schedule::release(Event::Follower& follower) {
    if (std::exchange(follower.is_held, false) && --follower.command->awaited_ == 0) post(follower.command);
}

void Schedule::hasten(Event& event, Urgency urgency) {
    event.urgency_ = std::max(event.urgency_, urgency);
    if (!event.is_in_flight_ || urgency <= traffic.urgency) return;
    traffic.urgency = urgency;
    if (traffic.tasks == 0) post(nullptr);
}

/// With no command, the task only lands those that are due.
void Schedule::post(Event* command) {
    if (command != nullptr) advance(*command, CL_SUBMITTED);
    post_to_device([command] { run(command); });
    ++traffic.tasks;
}

void Schedule::run(Event* command) {
    Stream& stream = Stream::get();
    Lock lock = lock_of(schedule_mutex);
    if (command != nullptr) issue(*command, lock);
    if (traffic.urgency == Urgency::now || (traffic.urgency == Urgency::soon && traffic.tasks == 1) ||
        stream.is_overdue()) {
        land(lock);
    }
    if (--traffic.tasks > 0) return;
    wake_waiters();
    lock.unlock();
    if (stream.is_empty()) return;
    stream.flush();
    post_to_idle_device(land_if_idle);
}

void Schedule::issue(Event& command, Lock& lock) {
    Stream& stream = Stream::get();
    // The host can only time a command that has the device to itself.
    const bool is_timed_by_host = command.is_profiled() && !stream.has_clock();
    if (traffic.urgency == Urgency::now || is_timed_by_host) land(lock);
    const bool is_doomed = command.is_doomed_;
    if (!is_doomed) advance(command, CL_RUNNING);
    lock.unlock();
    const bool may_fail = stream.issue(command, is_doomed);
    command.work = nullptr;
    relock(lock);

    command.is_in_flight_ = true;
    // A read has waited for the device anyway. Ended now, it lets the host work while later kernels run.
    const bool is_read = command.gives_data_to_host();
    command.may_fail_ = may_fail || is_read;
    hasten(command, is_read || is_timed_by_host ? Urgency::now : command.urgency_);
    for (Event::Follower& follower : command.followers_) {
        if (follower.shares_failure && command.may_fail_) {
            hasten(command, Urgency::soon);
        } else {
            release(follower);
        }
    }
}

/// Ends the commands in flight. Whoever waits for one finds that it holds nothing any more.
void Schedule::land(Lock& lock) {
    lock.unlock();
    const std::vector<Stream::Flight> flights = Stream::get().land();
    relock(lock);
    traffic.urgency = Urgency::none;
    traffic.unfinished -= flights.size();
    for (const Stream::Flight& flight : flights) {
        const std::shared_ptr<Event> command = std::move(*flight.command->place_);
        Queue& queue = *command->queue;
        queue.unfinished_.erase(command->place_);
        if (queue.barrier_ == command.get()) queue.barrier_ = nullptr;
        advance(*command, settle_faults(*command, flight.status));
        if (flight.end == 0) continue;
        command->times_[CL_RUNNING] = flight.start;
        command->times_[CL_COMPLETE] = flight.end;
    }
    wake_waiters();
}

void Schedule::land_if_idle() {
    if (Stream::get().is_empty()) return;
    if (!Stream::get().has_caught_up()) return post_to_idle_device(land_if_idle);
    Lock lock = lock_of(schedule_mutex);
    land(lock);
}

/// Returns the status that the command ends with. A program may trust a read's data on its status alone.
cl_int Schedule::settle_faults(Event& command, cl_int status) {
    if (status != CL_COMPLETE && !command.is_doomed_) command.faults_.add(status);
    command.queue->faults_.add(command.faults_);
    if (status != CL_COMPLETE) return status;
    command.faults_ = command.queue->faults_;
    return command.gives_data_to_host() ? command.faults_.first() : CL_COMPLETE;
}

bool Schedule::end(Event& event, cl_int status) {
    const Lock lock = lock_of(schedule_mutex);
    if (is_ended(event.status_)) return false;
    advance(event, status);
    wake_waiters();
    return true;
}

cl_int Schedule::status(Event& event) {
    const Lock lock = lock_of(schedule_mutex);
    hasten(event, Urgency::soon);
    return event.status_;
}

std::optional<Event::Times> Schedule::times(Event& command) {
    const Lock lock = lock_of(schedule_mutex);
    hasten(command, Urgency::soon);
    if (command.status_ != CL_COMPLETE) return std::nullopt;
    return command.times_;
}

void Schedule::call_back_at(Event& event, cl_int status, std::function<void(cl_int)> call) {
    const Lock lock = lock_of(schedule_mutex);
    if (status < event.status_) {
        event.callbacks_.push_back({status, std::move(call)});
        hasten(event, Urgency::soon);
    } else {
        call_back(std::bind_front(std::move(call), event.status_ < 0 ? event.status_ : status));
    }
}

cl_int Schedule::wait(Event& event) {
    Lock lock = lock_of(schedule_mutex);
    hasten(event, Urgency::now);
    if (wait_until(lock, [&] { return is_ended(event.status_); })) return event.status_;
    event.context->report("this call would wait for ever, for a user event that no other thread can set");
    throw Failure{CL_INVALID_OPERATION};
}

void Schedule::withdraw(Event& command) {
    const Lock lock = lock_of(schedule_mutex);
    command.is_doomed_ = true;
}

void Schedule::finish(Queue& queue) {
    Lock lock = lock_of(schedule_mutex);
    if (queue.unfinished_.empty()) return;
    // The newest first, since that is mostly the only wait.
    const auto newest = queue.unfinished_.rbegin();
    const Events commands(newest, is_in_order(queue) ? std::next(newest) : queue.unfinished_.rend());
    lock.unlock();
    for (const auto& command : commands) wait(*command);
}

cl_int Schedule::take_fault(Queue& queue) {
    const Lock lock = lock_of(schedule_mutex);
    return queue.faults_.tell();
}

cl_int Schedule::take_fault(Event& event) {
    const Lock lock = lock_of(schedule_mutex);
    return event.faults_.tell();
}

}  // namespace fragpu::icd
