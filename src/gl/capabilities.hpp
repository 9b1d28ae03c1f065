#pragma once

#include <array>
#include <cstddef>
#include <string>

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
    /// How many textures one pass can write. A probe lowers it where a pixel cannot hold that many texels.
    std::size_t max_targets = 0;
    std::size_t max_images = 0;  ///< The same for a compute shader; 0 if there are none.
    /// Whether RGBA8UI and RGBA16UI can be read as they are. ES only promises to read them as 32-bit
    /// integers.
    bool reads_small_integers = false;
    /// Whether compute shaders may be used, and can have 256 invocations a group, and 32 KiB of shared
    /// memory.
    bool large_groups = false;
    bool webgl = false;
    bool compatibility_profile = false;
    int timestamp_bits = 0;  ///< After so many, the device's clock starts again. 0 if it cannot be read.
    bool persistent_mapping = false;
    /// Whether the context can be asked if it was reset, and whether it is then sure to say so.
    bool has_reset_status = false;
    bool reports_resets = false;
    /// After how many turns the driver stops a shader's loops, or 0. A probe fills it in.
    std::size_t loop_budget = 0;
    Workarounds workarounds;

    bool es() const { return info.api == Api::gles; }
};

/// What compute shaders on storage buffers can have. All are 0 where fragpu is not to use any.
struct StorageLimits {
    std::size_t max_buffers = 0;  ///< Of one shader.
    std::size_t max_bytes = 0;    ///< Of one binding.
    std::size_t alignment = 0;    ///< Of the start of a binding.
    std::size_t max_shared_bytes = 0;
    std::size_t max_uniform_words = 0;
    std::size_t max_invocations = 0;  ///< Of one work-group.
    std::array<std::size_t, 3> max_group_size{};
    std::array<std::size_t, 3> max_groups{};  ///< Of one dispatch.
};

/// The current context has compute shaders.
StorageLimits query_storage_limits(const Functions& gl);

/// Whether a device of this GL_RENDERER draws on the processor.
bool is_software(const std::string& renderer);

/// Throws Errc::unsupported if the current context is too old or lacks an extension.
Capabilities query_capabilities(const Functions& gl, Context context, const Options& options);

}  // namespace fragpu::gl
