#pragma once

#include <fragpu/device_info.hpp>

namespace fragpu::kernel {

/// The GLSL that a driver takes.
struct Dialect {
    bool es = false;
    int version = 330;     ///< As in `#version`.
    bool doubles = false;  ///< In the language from 4.00 on, and an extension before.
};

inline Dialect dialect_of(const DeviceInfo& device) {
    return {device.api == Api::gles, device.glsl_version, device.doubles};
}

}  // namespace fragpu::kernel
