#include <algorithm>
#include <memory>
#include <vector>

#include <fragpu/opencl.hpp>

#include "reference/choice.hpp"
#include "reference/state.hpp"
#include "reference/status.hpp"
#include "support/fail.hpp"

namespace fragpu::opencl {
namespace {

/// A broken platform must not hide the working ones, so a failed query counts as "no devices".
std::vector<cl::Device> usable_devices() {
    note_start_of(DriverKind::opencl);
    std::vector<cl::Platform> platforms;
    if (cl::Platform::get(&platforms) != CL_SUCCESS) return {};
    std::vector<cl::Device> usable;
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        if (platform.getDevices(CL_DEVICE_TYPE_ALL, &devices) != CL_SUCCESS) continue;
        for (const cl::Device& device : devices) {
            if (device.getInfo<CL_DEVICE_AVAILABLE>() && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>()) {
                usable.push_back(device);
            }
        }
    }
    return usable;
}

DeviceType type_of(const cl::Device& device) {
    const cl_device_type bits = device.getInfo<CL_DEVICE_TYPE>();
    if ((bits & CL_DEVICE_TYPE_GPU) != 0) return DeviceType::gpu;
    return (bits & CL_DEVICE_TYPE_CPU) != 0 ? DeviceType::cpu : DeviceType::other;
}

std::vector<DeviceInfo> infos_of(const std::vector<cl::Device>& devices) {
    std::vector<DeviceInfo> infos;
    infos.reserve(devices.size());
    for (const cl::Device& device : devices) {
        infos.push_back({
            .name = device.getInfo<CL_DEVICE_NAME>(),
            .platform = cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>(),
            .version = device.getInfo<CL_DEVICE_VERSION>(),
            .type = type_of(device),
            .doubles = device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0,
            .max_group_size = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
        });
    }
    return infos;
}

}  // namespace

Device::Device(const Requirements& requirements) try : queue_(std::make_shared<detail::Queue>()) {
    const std::vector<cl::Device> candidates = usable_devices();
    const std::vector<DeviceInfo> infos = infos_of(candidates);
    const std::size_t chosen = choose(infos, requirements);

    detail::Queue& opened = *queue_;
    opened.info = infos[chosen];
    opened.device = candidates[chosen];
    opened.max_buffer_bytes = opened.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    opened.local_memory_bytes = opened.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    cl_int status = CL_SUCCESS;
    opened.context = cl::Context(opened.device, nullptr, nullptr, nullptr, &status);
    check(status, "make a context on ", opened.info.name);
    opened.commands = cl::CommandQueue(opened.context, opened.device, 0, &status);
    check(status, "make a queue on ", opened.info.name);
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

std::vector<DeviceInfo> Device::devices() try {
    std::vector<DeviceInfo> infos = infos_of(usable_devices());
    std::stable_sort(infos.begin(), infos.end(), is_preferred);
    return infos;
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

DeviceInfo Device::info() const try { return queue()->info; } catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

Kernel Device::kernel(std::string_view source, std::string_view name, std::string_view options) const try {
    return Kernel(std::make_shared<detail::KernelState>(queue(), source, name, options));
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

void Device::finish() const try {
    check(queue()->commands.finish(), "finish its queued work");
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

const std::shared_ptr<detail::Queue>& Device::queue() const try {
    if (!queue_) fail(Errc::empty_handle, "this OpenCL device was moved from");
    refuse_if_inherited(DriverKind::opencl);
    return queue_;
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

detail::Storage Device::allocate(std::size_t size, std::size_t element_bytes) const {
    return {queue(), size, element_bytes};
}

}  // namespace fragpu::opencl
