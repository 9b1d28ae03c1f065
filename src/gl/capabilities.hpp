#pragma once

#include <cstddef>

#include <fragpu/device_info.hpp>
#include <fragpu/options.hpp>

#include "gl/functions.hpp"
#include "gl/workarounds.hpp"

namespace fragpu::gl {

/// What fragpu may use of a context. With FRAGPU_BASELINE=1 in the environment that is only what
/// GL 3.3 or ES 3.0 guarantee, so that the weakest paths can be tested on any driver.
struct Capabilities {
    DeviceInfo info;
    std::size_t max_layers = 0;
    std::size_t max_targets = 0;  ///< How many textures one pass can write.
    std::size_t max_images = 0;   ///< The same for a compute shader; 0 if there are none.
    /// Whether RGBA8UI can be read as bytes. ES only promises to read it as 32-bit integers.
    bool reads_bytes = false;
    /// Whether a compute shader can have 256 invocations a group, and 32 KiB of shared memory.
    bool large_groups = false;
    bool webgl = false;
    bool compatibility_profile = false;
    bool timestamps = false;
    bool persistent_mapping = false;
    /// Whether the context says when it was reset, and the function through which it does.
    bool reports_resets = false;
    PFNGLGETGRAPHICSRESETSTATUSPROC Functions::*reset_status = nullptr;
    /// After how many turns the driver stops a shader's loops, or 0. A probe fills it in.
    std::size_t loop_budget = 0;
    Workarounds workarounds;

    bool es() const { return info.api == Api::gles; }
};

/// Loads the functions of the current context. Throws Errc::no_context if there is none.
Functions load_functions(const Loader& loader);

/// Throws Errc::unsupported if the current context is too old or lacks an extension.
Capabilities query_capabilities(const Functions& gl, Context context, const Options& options);

}  // namespace fragpu::gl
