#include "icd/command.hpp"

#include <span>
#include <utility>

#include "icd/running.hpp"

namespace fragpu::icd {
namespace {

/// Once the call has returned, the memory that the command would use may be gone.
cl_int wait_or_withdraw(Event& command) {
    try {
        return Schedule::wait(command);
    } catch (...) {
        Schedule::withdraw(command);
        throw;
    }
}

}  // namespace

Command::Command(cl_command_queue queue, cl_uint count, const cl_event* wait_list, cl_event* event)
    : queue_(find<Queue>(queue)), event_(event) {
    require((count == 0) == (wait_list == nullptr), CL_INVALID_EVENT_WAIT_LIST);
    for (cl_event handle : std::span(wait_list, count)) {
        wait_list_.push_back(find<Event>(handle, CL_INVALID_EVENT_WAIT_LIST));
        require_context(wait_list_.back()->context);
    }
}

std::shared_ptr<Buffer> Command::buffer(cl_mem handle) const {
    std::shared_ptr<Buffer> found = find<Buffer>(handle);
    require_context(found->context);
    return found;
}

void Command::enqueue(cl_command_type type, Device::Work work, cl_bool blocks) const {
    const auto command = std::make_shared<Event>();
    command->context = queue_->context;
    command->queue = queue_;
    command->type = type;
    command->work = std::move(work);
    Schedule::submit(command, wait_list_);
    if (blocks != CL_FALSE) {
        const cl_int status = wait_or_withdraw(*command);
        wait_for_callbacks();
        const cl_int fault = Schedule::take_fault(*queue_);
        // PyOpenCL repeats a call that gives a code for a lack of resources, and would then hear of no fault.
        if (!command->gives_data_to_host()) require_success(status);
        require(status == CL_COMPLETE && fault == CL_SUCCESS, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }
    if (event_ != nullptr) *event_ = publish(command);
}

}  // namespace fragpu::icd
