// Queues and events, and the order in which their commands run. A command is issued to the driver as soon as
// all that it waits for has been, so there is nothing to flush. Commands end later, many at a time: when
// somebody needs to know, or the device is idle. See stream.hpp.
//
// A command that fails leaves its buffers undefined, and most programs never look at its event. So the
// failure goes to all that comes after it, in its queue or through a wait list, until the program has been
// told.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "icd/context.hpp"
#include "icd/device.hpp"
#include "icd/faults.hpp"

namespace fragpu::icd {

struct Event;

using Events = std::vector<std::shared_ptr<Event>>;

/// How soon a command that is in flight must be ended.
enum class Urgency {
    none,
    soon,  ///< Once no other command is ready to be issued.
    now,
};

struct Queue final : Object<cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
    std::shared_ptr<Context> context;
    cl_command_queue_properties properties = 0;

private:
    friend class Schedule;

    std::list<std::shared_ptr<Event>> unfinished_;
    Event* barrier_ = nullptr;  // What new commands follow, until it ends. In order, each command is one.
    Faults faults_;
};

/// A command, or with no queue a user event.
struct Event final : Object<cl_event, CL_INVALID_EVENT> {
    /// In nanoseconds, by the status that was reached then.
    using Times = std::array<cl_ulong, CL_QUEUED + 1>;

    std::shared_ptr<Context> context;
    std::shared_ptr<Queue> queue;
    cl_command_type type = CL_COMMAND_USER;
    Device::Work work;  ///< A marker has none.

    bool gives_data_to_host() const {
        return type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_READ_BUFFER_RECT ||
               type == CL_COMMAND_MAP_BUFFER;
    }

    bool is_profiled() const { return queue && (queue->properties & CL_QUEUE_PROFILING_ENABLE) != 0; }

private:
    friend class Schedule;

    struct Follower {
        Event* command;  // Its queue holds it.
        bool shares_failure;
        bool is_held;  // This event counts among those that it awaits.
    };

    struct Callback {
        cl_int status;
        std::function<void(cl_int status)> call;
    };

    cl_int status_ = CL_SUBMITTED;
    Times times_{};
    std::size_t awaited_ = 0;
    bool follows_all_ = false;  // Of the earlier commands of its queue.
    bool is_doomed_ = false;
    bool is_in_flight_ = false;
    bool may_fail_ = false;  // In flight.
    Urgency urgency_ = Urgency::none;
    Faults faults_;  // Those that made it fail, or else all that came before it.
    std::vector<Follower> followers_;
    std::vector<Callback> callbacks_;
    std::list<std::shared_ptr<Event>>::iterator place_;
};

/// Owns the private state of all queues and events, under one lock.
class Schedule {
public:
    /// The command fails if one of the list does. It only comes after the earlier ones of its queue, so the
    /// queue outlives a failure. It waits if the device is thousands of commands behind.
    static void submit(const std::shared_ptr<Event>& command, const Events& wait_list);

    /// Ends a user event. Returns false if it has ended already.
    static bool end(Event& event, cl_int status);

    /// Whoever keeps asking sees the event end.
    static cl_int status(Event& event);

    /// Only a command that is complete has them.
    static std::optional<Event::Times> times(Event& command);

    /// `call` gets the status once the event has reached it, or the event's failure.
    static void call_back_at(Event& event, cl_int status, std::function<void(cl_int status)> call);

    /// Returns the status that it ended with. Throws Failure if it cannot end while the caller waits.
    static cl_int wait(Event& event);

    /// Fails a command that is still waiting, so that its work is never done.
    static void withdraw(Event& command);

    static void finish(Queue& queue);

    /// Each returns the code of a failure that the program has not been told of, or CL_SUCCESS. The caller
    /// must tell it. The event has ended.
    static cl_int take_fault(Queue& queue);
    static cl_int take_fault(Event& event);

private:
    using Lock = std::unique_lock<std::mutex>;

    static void follow(Event& command, Event& earlier, bool shares_failure);
    static void inherit(Event& command, const Event& ended);
    static void advance(Event& event, cl_int status);
    static void hasten(Event& event, Urgency urgency);
    static void post(Event* command);
    static void run(Event* command);
    static void issue(Event& command, Lock& lock);
    static void release(Event::Follower& follower);
    static void land(Lock& lock);
    static void land_if_idle();
    static cl_int settle_faults(Event& command, cl_int status);
};

}  // namespace fragpu::icd
