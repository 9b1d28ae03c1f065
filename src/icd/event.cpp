// The calls on events.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

#include "icd/dispatch.hpp"
#include "icd/running.hpp"
#include "icd/schedule.hpp"

namespace fragpu::icd {
namespace {

cl_event create_user_event(cl_context context) {
    const auto event = std::make_shared<Event>();
    event->context = find<Context>(context);
    return publish(event);
}

void set_user_event_status(cl_event handle, cl_int status) {
    const auto event = find<Event>(handle);
    require(event->type == CL_COMMAND_USER, CL_INVALID_EVENT);
    require(status <= CL_COMPLETE, CL_INVALID_VALUE);
    require(Schedule::end(*event, status), CL_INVALID_OPERATION);
    wait_for_callbacks();
}

void set_event_callback(cl_event handle, cl_int status, void(CL_CALLBACK* notify)(cl_event, cl_int, void*),
                        void* data) {
    const auto event = find<Event>(handle);
    require(notify != nullptr && status >= CL_COMPLETE && status <= CL_SUBMITTED, CL_INVALID_VALUE);
    Schedule::call_back_at(*event, status, [=](cl_int reached) { notify(event->handle(), reached, data); });
    if (Schedule::status(*event) <= status) wait_for_callbacks();
}

void wait_for_events(cl_uint count, const cl_event* handles) {
    require(count > 0 && handles != nullptr, CL_INVALID_VALUE);
    Events events;
    for (cl_event handle : std::span(handles, count)) {
        events.push_back(find<Event>(handle));
        require(events.back()->context == events.front()->context, CL_INVALID_CONTEXT);
    }
    bool all_are_complete = true;
    for (const auto& event : events) {
        if (Schedule::wait(*event) != CL_COMPLETE) all_are_complete = false;
    }
    wait_for_callbacks();
    cl_int fault = CL_SUCCESS;
    for (const auto& event : events) fault = std::min(fault, Schedule::take_fault(*event));
    require_success(all_are_complete ? fault : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

void get_event_info(cl_event handle, cl_event_info name, std::size_t room, void* value, std::size_t* size) {
    const auto event = find<Event>(handle);
    const Answer answer(room, value, size);
    switch (name) {
        case CL_EVENT_COMMAND_QUEUE: return answer.give(event->queue ? event->queue->handle() : nullptr);
        case CL_EVENT_CONTEXT: return answer.give(event->context->handle());
        case CL_EVENT_COMMAND_TYPE: return answer.give(event->type);
        case CL_EVENT_COMMAND_EXECUTION_STATUS: {
            const cl_int status = Schedule::status(*event);
            answer.give(status);
            if (status < 0 && value != nullptr) Schedule::take_fault(*event);
            return;
        }
        case CL_EVENT_REFERENCE_COUNT: return answer.give(event->references());
        default: throw Failure{CL_INVALID_VALUE};
    }
}

void get_profiling_info(cl_event handle, cl_profiling_info name, std::size_t room, void* value,
                        std::size_t* size) {
    const auto event = find<Event>(handle);
    const auto times = Schedule::times(*event);
    require(event->is_profiled() && times, CL_PROFILING_INFO_NOT_AVAILABLE);
    const Answer answer(room, value, size);
    switch (name) {
        case CL_PROFILING_COMMAND_QUEUED: return answer.give((*times)[CL_QUEUED]);
        case CL_PROFILING_COMMAND_SUBMIT: return answer.give((*times)[CL_SUBMITTED]);
        case CL_PROFILING_COMMAND_START: return answer.give((*times)[CL_RUNNING]);
        case CL_PROFILING_COMMAND_END: return answer.give((*times)[CL_COMPLETE]);
        default: throw Failure{CL_INVALID_VALUE};
    }
}

}  // namespace

void add_event_calls(cl_icd_dispatch& table) {
    table.clCreateUserEvent = entry<create_user_event>;
    table.clSetUserEventStatus = entry<set_user_event_status>;
    table.clSetEventCallback = entry<set_event_callback>;
    table.clWaitForEvents = entry<wait_for_events>;
    table.clRetainEvent = entry<retain_object<Event>>;
    table.clReleaseEvent = entry<release_object<Event>>;
    table.clGetEventInfo = entry<get_event_info>;
    table.clGetEventProfilingInfo = entry<get_profiling_info>;
}

}  // namespace fragpu::icd
