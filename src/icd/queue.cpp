// The calls on queues, and the commands that only order others.
#include <cstddef>
#include <memory>
#include <span>

#include "icd/command.hpp"
#include "icd/dispatch.hpp"
#include "icd/running.hpp"

namespace fragpu::icd {
namespace {

cl_command_queue create_queue(cl_context context, cl_device_id device,
                              cl_command_queue_properties properties) {
    const auto queue = std::make_shared<Queue>();
    queue->context = find<Context>(context);
    Device::find(device);
    require((properties & ~queue_properties) == 0, CL_INVALID_VALUE);
    queue->properties = properties;
    return publish(queue);
}

void get_queue_info(cl_command_queue handle, cl_command_queue_info name, std::size_t room, void* value,
                    std::size_t* size) {
    const auto queue = find<Queue>(handle);
    const Answer answer(room, value, size);
    switch (name) {
        case CL_QUEUE_CONTEXT: return answer.give(queue->context->handle());
        case CL_QUEUE_DEVICE: return answer.give(Device::handle());
        case CL_QUEUE_REFERENCE_COUNT: return answer.give(queue->references());
        case CL_QUEUE_PROPERTIES: return answer.give(queue->properties);
        default: throw Failure{CL_INVALID_VALUE};
    }
}

void flush_queue(cl_command_queue handle) { find<Queue>(handle); }

void finish_queue(cl_command_queue handle) {
    const auto queue = find<Queue>(handle);
    Schedule::finish(*queue);
    wait_for_callbacks();
    require_success(Schedule::take_fault(*queue));
}

void enqueue_marker_after(cl_command_queue queue, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    Command(queue, waits, wait_list, event).enqueue(CL_COMMAND_MARKER);
}

void enqueue_barrier_after(cl_command_queue queue, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) {
    Command(queue, waits, wait_list, event).enqueue(CL_COMMAND_BARRIER);
}

void enqueue_marker(cl_command_queue queue, cl_event* event) {
    const Command command(queue, 0, nullptr, event);
    require(event != nullptr, CL_INVALID_VALUE);
    command.enqueue(CL_COMMAND_MARKER);
}

void enqueue_barrier(cl_command_queue queue) { enqueue_barrier_after(queue, 0, nullptr, nullptr); }

void enqueue_wait(cl_command_queue queue, cl_uint count, const cl_event* events) {
    find<Queue>(queue);
    require(count > 0 && events != nullptr, CL_INVALID_VALUE);
    for (cl_event event : std::span(events, count)) find<Event>(event);
    enqueue_barrier_after(queue, count, events, nullptr);
}

}  // namespace

void add_queue_calls(cl_icd_dispatch& table) {
    table.clCreateCommandQueue = entry<create_queue>;
    table.clRetainCommandQueue = entry<retain_object<Queue>>;
    table.clReleaseCommandQueue = entry<release_object<Queue>>;
    table.clGetCommandQueueInfo = entry<get_queue_info>;
    table.clFlush = entry<flush_queue>;
    table.clFinish = entry<finish_queue>;
    table.clEnqueueMarkerWithWaitList = entry<enqueue_marker_after>;
    table.clEnqueueBarrierWithWaitList = entry<enqueue_barrier_after>;
    table.clEnqueueMarker = entry<enqueue_marker>;
    table.clEnqueueBarrier = entry<enqueue_barrier>;
    table.clEnqueueWaitForEvents = entry<enqueue_wait>;
}

}  // namespace fragpu::icd
