// The commands that run a kernel.
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "clc/runner.hpp"
#include "compiler/clc/limits.hpp"
#include "icd/command.hpp"
#include "icd/dispatch.hpp"
#include "icd/exit.hpp"
#include "icd/kernel.hpp"
#include "icd/stream.hpp"

namespace fragpu::icd {
namespace {

void check_group(const clc::Launch& launch, const Function& function) {
    if (function.required_group) require(launch.local == function.required_group, CL_INVALID_WORK_GROUP_SIZE);
    if (!launch.local) return;
    std::size_t items = 1;
    for (std::size_t axis = 0; axis < launch.dimensions; ++axis) {
        const std::size_t side = (*launch.local)[axis];
        require(side <= compiler::clc::limits::group_size, CL_INVALID_WORK_ITEM_SIZE);
        require(side > 0 && launch.global[axis] % side == 0, CL_INVALID_WORK_GROUP_SIZE);
        items *= side;
    }
    require(items <= compiler::clc::limits::group_size, CL_INVALID_WORK_GROUP_SIZE);
}

clc::Launch launch_over(cl_uint dimensions, const std::size_t* offset, const std::size_t* global,
                        const std::size_t* local) {
    constexpr std::size_t most = compiler::clc::limits::work_items;
    require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
    require(global != nullptr, CL_INVALID_GLOBAL_WORK_SIZE);
    clc::Launch launch{.dimensions = dimensions};
    if (local != nullptr) launch.local = {1, 1, 1};
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        require(global[axis] > 0 && global[axis] <= most, CL_INVALID_GLOBAL_WORK_SIZE);
        require(offset == nullptr || offset[axis] <= most - global[axis], CL_INVALID_GLOBAL_OFFSET);
        launch.global[axis] = global[axis];
        if (offset != nullptr) launch.offset[axis] = offset[axis];
        if (local != nullptr) (*launch.local)[axis] = local[axis];
    }
    return launch;
}

/// A launch, with the arguments that the kernel had when it was enqueued.
class KernelRun {
public:
    KernelRun(Kernel& kernel, clc::Launch launch) : runner_(kernel.runner), launch_(std::move(launch)) {
        check_group(launch_, kernel.function);
        const std::lock_guard lock(kernel.mutex);
        launch_.arguments.reserve(kernel.arguments.size());
        buffers_.reserve(kernel.arguments.size());
        for (const std::optional<Kernel::Argument>& argument : kernel.arguments) {
            require(argument.has_value(), CL_INVALID_KERNEL_ARGS);
            std::visit([this](const auto& value) { add(value); }, *argument);
        }
        require(kernel.local_bytes(kernel.arguments) <= compiler::clc::limits::local_bytes,
                CL_OUT_OF_RESOURCES);
        launch_.is_cancelled = &is_exiting();
    }

    void operator()(const GPU& gpu) {
        for (const auto& [index, buffer] : buffers_)
            launch_.arguments[index] = clc::Bytes{&buffer->storage->array(gpu), buffer->origin, buffer->size};
        try {
            runner_->run_and_leave(launch_);
            runner_->device()->loop_watch().settle();
        } catch (...) {
            take_verdicts();
            throw;
        }
        take_verdicts();
    }

private:
    /// A fault is this command's and no later one's, and the schedule sees to it that the program is told.
    /// The buffers go on with whatever they hold.
    void take_verdicts() const {
        for (const auto& [index, buffer] : buffers_) {
            Verdicts& verdicts = std::get<clc::Bytes>(launch_.arguments[index]).array->data.texture->verdicts;
            Stream::get().depend_on(verdicts);
            verdicts.clear();
        }
    }

    void add(std::nullptr_t) { launch_.arguments.emplace_back(clc::Bytes{}); }
    void add(const clc::LocalBytes& local) { launch_.arguments.emplace_back(local); }
    void add(const clc::ValueBytes& value) { launch_.arguments.emplace_back(value); }

    void add(const std::weak_ptr<Buffer>& buffer) {
        buffers_.emplace_back(launch_.arguments.size(), buffer.lock());
        require(buffers_.back().second != nullptr, CL_INVALID_KERNEL_ARGS);
        add(nullptr);
    }

    std::shared_ptr<clc::Runner> runner_;
    clc::Launch launch_;
    std::vector<std::pair<std::size_t, std::shared_ptr<Buffer>>> buffers_;  // With their parameters' indices.
};

void enqueue_range(cl_command_queue queue, cl_kernel handle, cl_uint dimensions, const std::size_t* offset,
                   const std::size_t* global, const std::size_t* local, cl_uint waits,
                   const cl_event* wait_list, cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto kernel = find<Kernel>(handle);
    command.require_context(kernel->program->context);
    command.enqueue(CL_COMMAND_NDRANGE_KERNEL,
                    KernelRun(*kernel, launch_over(dimensions, offset, global, local)));
}

void enqueue_task(cl_command_queue queue, cl_kernel handle, cl_uint waits, const cl_event* wait_list,
                  cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto kernel = find<Kernel>(handle);
    command.require_context(kernel->program->context);
    command.enqueue(CL_COMMAND_TASK, KernelRun(*kernel, {.local = clc::Sizes{1, 1, 1}}));
}

}  // namespace

void add_launch_calls(cl_icd_dispatch& table) {
    table.clEnqueueNDRangeKernel = entry<enqueue_range>;
    table.clEnqueueTask = entry<enqueue_task>;
}

}  // namespace fragpu::icd
