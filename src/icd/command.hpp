#pragma once

#include <memory>

#include "icd/buffer.hpp"
#include "icd/schedule.hpp"

namespace fragpu::icd {

/// What all the calls that enqueue something share.
class Command {
public:
    /// Checks the queue and the wait list. `event` may be null.
    Command(cl_command_queue queue, cl_uint count, const cl_event* wait_list, cl_event* event);

    /// Finds a buffer of the queue's context.
    std::shared_ptr<Buffer> buffer(cl_mem handle) const;

    void require_context(const std::shared_ptr<Context>& context) const {
        require(context == queue_->context, CL_INVALID_CONTEXT);
    }

    /// If it blocks, it throws the command's failure, or an earlier one that the program has not been told
    /// of.
    void enqueue(cl_command_type type, Device::Work work = {}, cl_bool blocks = CL_FALSE) const;

private:
    std::shared_ptr<Queue> queue_;
    Events wait_list_;
    cl_event* event_;
};

}  // namespace fragpu::icd
