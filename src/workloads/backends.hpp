#pragma once

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>

namespace fragpu::workloads {

/// The OpenCL device to compare a GPU with: one of the same kind if there is one, with doubles if the
/// GPU has them. It is that of fragpu's own platform only if there is no other.
inline opencl::Device opencl_peer_of(const GPU& gpu) {
    const DeviceInfo info = gpu.info();
    const opencl::DeviceType same_kind = info.software ? opencl::DeviceType::cpu : opencl::DeviceType::gpu;
    for (const bool needs_same_kind : {true, false}) {
        for (const opencl::DeviceInfo& device : opencl::Device::devices()) {
            if ((device.type == same_kind || !needs_same_kind) && (device.doubles || !info.doubles) &&
                device.platform != "fragpu")
                return opencl::Device(
                    {.type = device.type, .doubles = info.doubles, .platform = device.platform});
        }
    }
    return opencl::Device({.doubles = info.doubles});
}

}  // namespace fragpu::workloads
