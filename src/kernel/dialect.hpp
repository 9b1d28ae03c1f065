#pragma once

#include <algorithm>
#include <string_view>

#include <fragpu/device_info.hpp>

namespace fragpu::kernel {

/// The GLSL that a driver takes.
struct Dialect {
    bool es = false;
    int version = 330;     ///< As in `#version`.
    bool doubles = false;  ///< In the language from 4.00 on, and an extension before.

    // The workarounds that change shaders; see gl/workarounds.hpp.
    bool sampled_fetches = false;
    bool uniforms_as_inputs = false;
    bool flat_choices = false;
    bool sure_reads = false;
    bool hidden_uniforms = false;
    bool narrow_doubles = false;
};

inline constexpr std::string_view no_doubles =
    "this driver has no doubles; they need desktop GL 4.0 or ARB_gpu_shader_fp64. On any driver, a "
    "kernel can use the type f64, with functions such as f64_add(a, b) and to_f64(0.1lf)";

inline Dialect dialect_of(const DeviceInfo& device) {
    const auto uses = [&all = device.workarounds](std::string_view name) {
        return std::ranges::find(all, name) != all.end();
    };
    return {device.api == Api::gles, device.glsl_version,        device.doubles,
            uses("sampled_fetches"), uses("uniforms_as_inputs"), uses("flat_choices"),
            uses("sure_reads"),      uses("hidden_uniforms"),    uses("narrow_doubles")};
}

}  // namespace fragpu::kernel
