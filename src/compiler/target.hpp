#pragma once

#include <algorithm>
#include <string_view>

#include <fragpu/device_info.hpp>

namespace fragpu::compiler {

/// The GLSL that a driver takes, and what it does with it.
struct Target {
    bool es = false;
    int version = 330;     ///< As in `#version`.
    bool doubles = false;  ///< In the language from 4.00 on, and an extension before.
    bool fuses = false;    ///< A precise `fma` is known to round once.
    bool software = false;

    // The workarounds that change shaders; see gl/workarounds.hpp.
    bool sampled_fetches = false;
    bool uniforms_as_inputs = false;
    bool flat_choices = false;
    bool hidden_uniforms = false;
    bool float_fences = false;
    bool hidden_zeros = false;
    bool spelt_stores = false;
    bool loop_chains = false;
    bool slow_arrays = false;
    bool slow_division = false;
    bool hidden_comparisons = false;
    bool hidden_negations = false;
    bool plain_integers = false;
    bool picked_choices = false;
    bool rolled_calls = false;

    bool has_precise() const { return !es && version >= 400; }
    bool operator==(const Target&) const = default;

    /// The same language with no workarounds, for a shader that needs none.
    Target plain() const { return {.es = es, .version = version}; }
};

inline Target target_of(const DeviceInfo& device) {
    const auto uses = [&all = device.workarounds](std::string_view name) {
        return std::ranges::find(all, name) != all.end();
    };
    Target target{.es = device.api == Api::gles,
                  .version = device.glsl_version,
                  .doubles = device.doubles,
                  .software = device.software,
                  .sampled_fetches = uses("sampled_fetches"),
                  .uniforms_as_inputs = uses("uniforms_as_inputs"),
                  .flat_choices = uses("flat_choices"),
                  .hidden_uniforms = uses("hidden_uniforms"),
                  .float_fences = uses("float_fences"),
                  .hidden_zeros = uses("hidden_zeros"),
                  .spelt_stores = uses("spelt_stores"),
                  .loop_chains = uses("loop_chains"),
                  .slow_arrays = uses("slow_arrays"),
                  .slow_division = uses("slow_division"),
                  .hidden_comparisons = uses("hidden_comparisons"),
                  .hidden_negations = uses("hidden_negations"),
                  .plain_integers = uses("plain_integers"),
                  .picked_choices = uses("picked_choices"),
                  .rolled_calls = uses("rolled_calls")};
    target.fuses = target.has_precise() && device.vendor.starts_with("NVIDIA");
    return target;
}

}  // namespace fragpu::compiler
