// Checks a run's arguments and sizes, and queues it. Only a failure allocates or builds text.
#include <algorithm>
#include <span>

#include <fragpu/opencl.hpp>

#include "reference/state.hpp"
#include "reference/status.hpp"
#include "support/fail.hpp"

namespace fragpu::opencl {
namespace {

using detail::ArgumentView;
using detail::KernelState;
using detail::Passing;
using Counts = std::span<const std::size_t>;

const cl::Buffer& memory_of(const KernelState& kernel, cl_uint index, const ArgumentView& argument) {
    const auto* buffer = static_cast<const detail::BufferState*>(argument.value);
    if (buffer == nullptr) {
        refuse_argument(kernel.name, kernel.parameters[index], Errc::empty_handle,
                        "is default-constructed or moved from");
    }
    if (buffer->queue != kernel.queue) {
        refuse_argument(kernel.name, kernel.parameters[index], Errc::wrong_gpu, "belongs to another Device");
    }
    return buffer->memory;
}

/// Takes the argument's bytes out of `bytes_left`. Not every driver checks that they fit.
std::size_t reserve_local(const KernelState& kernel, cl_uint index, const ArgumentView& argument,
                          cl_ulong& bytes_left) {
    if (argument.count > bytes_left / argument.element_bytes) {
        refuse_argument(kernel.name, kernel.parameters[index], Errc::limit_exceeded, "asks for ",
                        argument.count, " elements of local memory, but there is room for ",
                        bytes_left / argument.element_bytes);
    }
    const std::size_t bytes = argument.count * argument.element_bytes;
    bytes_left -= bytes;
    return bytes;
}

void set_argument(KernelState& kernel, cl_uint index, const ArgumentView& argument,
                  cl_ulong& local_bytes_left) {
    const Parameter& parameter = kernel.parameters[index];
    check_argument(kernel.name, parameter, argument);
    cl_int status = CL_SUCCESS;
    switch (argument.passing) {
        case Passing::scalar:
            status = kernel.kernel.setArg(index, argument.element_bytes, argument.value);
            break;
        case Passing::buffer: status = kernel.kernel.setArg(index, memory_of(kernel, index, argument)); break;
        case Passing::local:
            status = kernel.kernel.setArg(
                index, cl::Local(reserve_local(kernel, index, argument, local_bytes_left)));
            break;
    }
    check(status, "set argument '", parameter.name, "' (", parameter.type, ") of kernel '", kernel.name, "'");
}

cl::NDRange range_of(Counts counts) {
    switch (counts.size()) {
        case 1: return {counts[0]};
        case 2: return {counts[0], counts[1]};
        default: return {counts[0], counts[1], counts[2]};
    }
}

void enqueue(const KernelState& kernel, Counts global, const cl::NDRange& local) {
    // OpenCL 1.2 refuses a launch with no work-items.
    if (std::ranges::count(global, std::size_t{0}) > 0) return;
    check(kernel.queue->commands.enqueueNDRangeKernel(kernel.kernel, cl::NullRange, range_of(global), local),
          "run kernel '", kernel.name, "'");
}

}  // namespace

const KernelState& Kernel::bind(std::initializer_list<Argument> arguments) const {
    if (!state_)
        fail(Errc::empty_handle, "cannot run an OpenCL kernel that is default-constructed or moved from");
    refuse_if_inherited(DriverKind::opencl);
    check_count(state_->name, state_->parameters, arguments.size());
    cl_ulong local_bytes_left = state_->queue->local_memory_bytes;
    cl_uint index = 0;
    for (const Argument& argument : arguments)
        set_argument(*state_, index++, argument.view_, local_bytes_left);
    return *state_;
}

void Kernel::run(const WorkSize& global, std::initializer_list<Argument> arguments) const try {
    enqueue(bind(arguments), global.counts(), cl::NullRange);
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

void Kernel::run(const WorkSize& global, const WorkSize& local,
                 std::initializer_list<Argument> arguments) const try {
    const KernelState& kernel = bind(arguments);
    check_groups(kernel.name, global.counts(), local.counts(), kernel.queue->info.name,
                 kernel.max_group_size);
    enqueue(kernel, global.counts(), range_of(local.counts()));
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

}  // namespace fragpu::opencl
