// What the public handles point to.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <fragpu/opencl.hpp>

#include "reference/api.hpp"
#include "reference/parameters.hpp"
#include "support/fork.hpp"

namespace fragpu::opencl::detail {

/// For destructors: in a child of fork(), drops the objects without a word to the driver.
template <class... Objects>
void forget_if_inherited(Objects&... objects) {
    if (is_inherited(DriverKind::opencl)) ((objects() = nullptr), ...);
}

struct Queue {
    /// Waits, so that no thread of the driver is still at work when the process exits.
    ~Queue() {
        forget_if_inherited(device, context, commands);
        if (commands() != nullptr) commands.finish();
    }

    DeviceInfo info;
    cl_ulong max_buffer_bytes = 0;
    cl_ulong local_memory_bytes = 0;
    cl::Device device;
    cl::Context context;
    cl::CommandQueue commands;
};

struct BufferState {
    ~BufferState() { forget_if_inherited(memory); }

    std::shared_ptr<Queue> queue;
    cl::Buffer memory;  ///< Null when `size` is 0, as OpenCL has no empty buffers.
    std::size_t size = 0;
    std::size_t element_bytes = 0;
};

struct KernelState {
    /// Builds the source.
    KernelState(std::shared_ptr<Queue> owner, std::string_view source, std::string_view kernel_name,
                std::string_view options);
    ~KernelState() { forget_if_inherited(kernel); }

    std::shared_ptr<Queue> queue;
    std::string name;
    cl::Kernel kernel;
    std::vector<Parameter> parameters;
    std::size_t max_group_size = 0;
};

}  // namespace fragpu::opencl::detail
