#pragma once

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>

namespace fragpu::workloads {

/// The OpenCL device to compare a GPU with: one of the same kind if there is one, with doubles if the
/// GPU has them. It is that of fragpu's own platform only if there is no other.
inline opencl::Device opencl_peer_of(const GPU& gpu) {
    const DeviceInfo info = gpu.info();
    const opencl::DeviceType same_kind = info.software ? opencl::DeviceType::cpu : opencl::DeviceType::gpu;
    for (const opencl::DeviceInfo& device : opencl::Device::devices()) {
        if (device.type == same_kind && (device.doubles || !info.doubles) && device.platform != "fragpu")
            return opencl::Device({.type = same_kind, .doubles = info.doubles});
    }
    return opencl::Device({.doubles = info.doubles});
}

}  // namespace fragpu::workloads
