#include "gl/capabilities.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cstdint>
#include <string_view>

#include "support/environment.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

std::size_t integer(const Functions& gl, GLenum name) {
    std::array<GLint, 2> values{};
    gl.GetIntegerv(name, values.data());
    return static_cast<std::size_t>(std::max(values[0], 0));
}

/// ANGLE, Zink, virgl and D3D12 put the name of the driver below them inside their own, some in capitals.
bool is_named(std::string renderer, std::initializer_list<std::string_view> names) {
    for (char& letter : renderer)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return std::ranges::any_of(
        names, [&](std::string_view name) { return renderer.find(name) != std::string::npos; });
}

int timestamp_bits(const Functions& gl) {
    GLint bits = 0;
    if (gl.QueryCounter != nullptr) gl.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    return bits;
}

void choose_workarounds(Capabilities& capabilities) {
    const DeviceInfo& info = capabilities.info;
    Workarounds& workarounds = capabilities.workarounds;
    const bool llvmpipe = is_named(info.name, {"llvmpipe"});
    const bool swiftshader = is_named(info.name, {"swiftshader"});
    const bool softpipe = is_named(info.name, {"softpipe"});

    workarounds.decide(Workaround::deferred_reads, llvmpipe || (info.software && !capabilities.webgl));
    workarounds.decide(Workaround::strips, !info.software);
    // The ring waits for fences, and in a browser none is passed until the page has yielded.
    if (!capabilities.webgl) workarounds.decide(Workaround::staging_ring, !info.software);
    workarounds.decide(Workaround::deferred_errors, capabilities.webgl);
    if (capabilities.es()) workarounds.decide(Workaround::flat_choices, swiftshader);
    workarounds.decide(Workaround::sampled_fetches, llvmpipe || swiftshader);
    workarounds.decide(Workaround::uniforms_as_inputs, llvmpipe || swiftshader);
    workarounds.decide(Workaround::loop_chains, llvmpipe);
    workarounds.decide(Workaround::slow_arrays, llvmpipe);
    workarounds.decide(Workaround::slow_division, llvmpipe);
    workarounds.decide(Workaround::picked_choices, llvmpipe || softpipe);
    workarounds.decide(Workaround::rolled_calls, llvmpipe || softpipe);
    // A browser may rewrite derivatives.
    workarounds.decide(Workaround::quad_butterflies, llvmpipe && !capabilities.webgl);
    workarounds.decide(Workaround::narrow_layers, llvmpipe && !capabilities.webgl);
    workarounds.decide(Workaround::finish_before_reads, llvmpipe);
    workarounds.decide(Workaround::hidden_uniforms, info.software && is_named(info.name, {"zink"}));
    workarounds.decide(Workaround::flushed_clears, is_named(info.name, {"zink"}));
    const bool has_precise = !capabilities.es() && info.glsl_version >= 400;
    workarounds.decide(Workaround::float_fences, !has_precise);
    workarounds.decide(Workaround::spelt_stores, softpipe);
    workarounds.decide(Workaround::hidden_zeros, true);
    const bool nvidia = is_named(info.vendor + info.name, {"nvidia"});
    workarounds.decide(Workaround::hidden_comparisons, nvidia);
    workarounds.decide(Workaround::hidden_negations, nvidia);
    workarounds.decide(Workaround::plain_integers, nvidia);
    workarounds.decide(Workaround::fence_for_finish, nvidia && !capabilities.webgl);
}

}  // namespace

bool is_software(const std::string& renderer) {
    return is_named(renderer, {"llvmpipe", "softpipe", "lavapipe", "swiftshader", "swrast", "swr (",
                               "software", "basic render", "basic display"});
}

StorageLimits query_storage_limits(const Functions& gl) {
    const auto along_axes = [&gl](GLenum name) {
        std::array<std::size_t, 3> sizes{};
        for (GLuint axis = 0; axis < sizes.size(); ++axis) {
            GLint size = 0;
            gl.GetIntegeri_v(name, axis, &size);
            sizes[axis] = static_cast<std::size_t>(std::max(size, 1));
        }
        return sizes;
    };
    GLint64 bytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return {.max_buffers = std::min(integer(gl, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
                                    integer(gl, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS)),
            .max_bytes = static_cast<std::size_t>(std::clamp<GLint64>(bytes, 0, INT32_MAX)),
            .alignment = std::max<std::size_t>(integer(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT), 1),
            .max_shared_bytes = integer(gl, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
            .max_uniform_words = integer(gl, GL_MAX_COMPUTE_UNIFORM_COMPONENTS),
            .max_invocations = integer(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
            .max_group_size = along_axes(GL_MAX_COMPUTE_WORK_GROUP_SIZE),
            .max_groups = along_axes(GL_MAX_COMPUTE_WORK_GROUP_COUNT)};
}

Capabilities query_capabilities(const Functions& gl, Context context, const Options& options) {
    Capabilities capabilities;
    DeviceInfo& info = capabilities.info;
    info.name = driver_text(gl, GL_RENDERER);
    info.vendor = driver_text(gl, GL_VENDOR);
    info.version = driver_text(gl, GL_VERSION);
    info.context = context;
    info.api = gl.ES_VERSION_3_0 != 0 ? Api::gles : Api::gl;
    info.engine = Engine::fragment;
    info.software = is_software(info.name);
    capabilities.webgl = info.version.find("WebGL") != std::string::npos;

    const bool es = capabilities.es();
    if (es && gl.ES_VERSION_3_2 == 0 && gl.EXT_color_buffer_float == 0) {
        fail(Errc::unsupported, "the context lacks EXT_color_buffer_float, so it cannot draw into floats");
    }
    const bool baseline = environment("FRAGPU_BASELINE").value_or("0") != "0";
    const auto version =
        static_cast<int>(100 * integer(gl, GL_MAJOR_VERSION) + 10 * integer(gl, GL_MINOR_VERSION));
    info.glsl_version = es ? 300 : std::min(version, baseline ? 330 : 430);
    info.doubles = !es && !baseline && (version >= 400 || gl.ARB_gpu_shader_fp64 != 0);

    constexpr std::size_t longest_side = 32768;  // A row fits a slot of the staging ring.
    const std::size_t side =
        std::min({integer(gl, GL_MAX_TEXTURE_SIZE), integer(gl, GL_MAX_VIEWPORT_DIMS), longest_side});
    info.max_texture_size = std::bit_floor(std::min(side, options.max_texture_size.value_or(side)));
    info.max_arrays = integer(gl, GL_MAX_TEXTURE_IMAGE_UNITS);
    capabilities.max_layers = integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    capabilities.max_targets =
        std::min(integer(gl, GL_MAX_DRAW_BUFFERS), integer(gl, GL_MAX_COLOR_ATTACHMENTS));
    capabilities.reads_small_integers = !es;
    capabilities.compatibility_profile =
        !es && (integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
    capabilities.timestamp_bits = es && baseline ? 0 : timestamp_bits(gl);
    capabilities.persistent_mapping = !baseline && gl.BufferStorage != nullptr;
    capabilities.has_reset_status = !baseline && gl.GetGraphicsResetStatus != nullptr;
    // A browser knows of a loss only once the page has yielded.
    capabilities.reports_resets = capabilities.has_reset_status && !capabilities.webgl &&
                                  integer(gl, GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET;
    if (!baseline && version >= (es ? 310 : 430)) {
        // Eight targets' elements fit the least shared memory that a driver may have.
        capabilities.max_images = std::min<std::size_t>(
            {integer(gl, GL_MAX_COMPUTE_IMAGE_UNIFORMS), integer(gl, GL_MAX_IMAGE_UNITS), 8});
        info.max_arrays = std::min(info.max_arrays, integer(gl, GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS));
        GLint width = 0;
        gl.GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, 0, &width);
        capabilities.large_groups = width >= 256 &&
                                    integer(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS) >= 256 &&
                                    integer(gl, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE) >= 32768;
    }

    choose_workarounds(capabilities);
    if (capabilities.max_images > 0 && gl.VERSION_4_5 != 0 &&
        integer(gl, GL_MAX_TEXTURE_BUFFER_SIZE) >= query_storage_limits(gl).max_bytes / 4)
        capabilities.workarounds.decide(Workaround::buffer_images, info.name.starts_with("llvmpipe"));
    info.workarounds = capabilities.workarounds.names();
    return capabilities;
}

}  // namespace fragpu::gl
