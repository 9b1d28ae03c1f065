#include "gl/capabilities.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "support/environment.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

std::string text_of(const GLubyte* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool is_es(std::string_view version) { return version.starts_with("OpenGL ES"); }

std::size_t integer(const Functions& gl, GLenum name) {
    std::array<GLint, 2> values{};
    gl.GetIntegerv(name, values.data());
    return static_cast<std::size_t>(std::max(values[0], 0));
}

bool is_software(std::string_view renderer) {
    const auto named = [renderer](std::string_view name) {
        return renderer.find(name) != std::string_view::npos;
    };
    return named("llvmpipe") || named("softpipe") || named("SwiftShader") || named("Software");
}

void find_reset_status(const Functions& gl, Capabilities& capabilities) {
    for (const auto function : {&Functions::GetGraphicsResetStatusKHR, &Functions::GetGraphicsResetStatusEXT,
                                &Functions::GetGraphicsResetStatusARB, &Functions::GetGraphicsResetStatus}) {
        if (gl.*function != nullptr) capabilities.reset_status = function;
    }
    // A browser knows of a loss only once the page has yielded.
    capabilities.reports_resets = capabilities.reset_status != nullptr && !capabilities.webgl &&
                                  integer(gl, GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET;
}

}  // namespace

Functions load_functions(const Loader& loader) {
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
    const std::string version = get_string != nullptr ? text_of(get_string(GL_VERSION)) : "";
    if (version.empty()) fail(Errc::no_context, "no GL context is current on this thread");

    Functions gl{};
    const auto find = [](void* user, const char* name) {
        return (**static_cast<const Loader**>(user))(name);
    };
    const Loader* user = &loader;
    (is_es(version) ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr)(&gl, find, &user);
    if (gl.VERSION_3_3 == 0 && gl.ES_VERSION_3_0 == 0) {
        fail(Errc::unsupported, "the context is version ", version, "; fragpu needs GL 3.3 or GL ES 3.0");
    }
    return gl;
}

Capabilities query_capabilities(const Functions& gl, Context context, const Options& options) {
    Capabilities capabilities;
    DeviceInfo& info = capabilities.info;
    info.name = text_of(gl.GetString(GL_RENDERER));
    info.vendor = text_of(gl.GetString(GL_VENDOR));
    info.version = text_of(gl.GetString(GL_VERSION));
    info.context = context;
    info.api = is_es(info.version) ? Api::gles : Api::gl;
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
    capabilities.reads_bytes = !es;
    capabilities.compatibility_profile =
        !es && (integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
    capabilities.timestamps = !es || (!baseline && gl.QueryCounterEXT != nullptr);
    capabilities.persistent_mapping =
        !baseline && (gl.BufferStorage != nullptr || gl.BufferStorageEXT != nullptr);
    if (!baseline) find_reset_status(gl, capabilities);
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

    // ANGLE and Zink put the name of the driver below them inside their own.
    const bool llvmpipe = info.name.find("llvmpipe") != std::string::npos;
    capabilities.workarounds.decide(Workaround::deferred_reads,
                                    llvmpipe || (info.software && !capabilities.webgl));
    capabilities.workarounds.decide(Workaround::strips, !info.software);
    // The ring waits for fences, and in a browser none is passed until the page has yielded.
    if (!capabilities.webgl) capabilities.workarounds.decide(Workaround::staging_ring, !info.software);
    capabilities.workarounds.decide(Workaround::deferred_errors, capabilities.webgl);
    const bool swiftshader = info.name.find("SwiftShader") != std::string::npos;
    if (es) capabilities.workarounds.decide(Workaround::flat_choices, swiftshader);  // It has no doubles.
    capabilities.workarounds.decide(Workaround::sure_reads, swiftshader);

    capabilities.workarounds.decide(Workaround::sampled_fetches, llvmpipe || swiftshader);
    capabilities.workarounds.decide(Workaround::uniforms_as_inputs, llvmpipe || swiftshader);
    capabilities.workarounds.decide(Workaround::finish_before_reads, llvmpipe);
    info.workarounds = capabilities.workarounds.names();
    return capabilities;
}

}  // namespace fragpu::gl
