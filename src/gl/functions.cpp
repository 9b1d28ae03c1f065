#include "gl/functions.hpp"

#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

std::string text_of(const GLubyte* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// Fills the gaps that the context's version leaves. A driver can export a function under a name that this
/// context does not accept, so each is asked for by the name that its extension gives it.
void load_from_extensions(Functions& gl, const Loader& loader) {
    const bool es = gl.ES_VERSION_3_0 != 0;
    std::string_view suffix;
    const auto has = [&](std::string_view vendor, std::string_view extension) {
        suffix = vendor == "KHR" && !es ? "" : vendor;
        return gl.has(concat("GL_", vendor, '_', extension));
    };
    const auto load = [&]<class Function>(Function*& function, std::string_view name) {
        if (function == nullptr) function = reinterpret_cast<Function*>(loader(concat(name, suffix).c_str()));
    };

    if (has("KHR", "robustness") || has("ARB", "robustness") || has("EXT", "robustness"))
        load(gl.GetGraphicsResetStatus, "glGetGraphicsResetStatus");
    if (!es) return;

    if (has("EXT", "buffer_storage")) load(gl.BufferStorage, "glBufferStorage");
    if (has("EXT", "clip_control")) load(gl.ClipControl, "glClipControl");
    if (has("NV", "polygon_mode") || has("ANGLE", "polygon_mode")) load(gl.PolygonMode, "glPolygonMode");
    if (has("EXT", "fragment_shading_rate")) load(gl.ShadingRateQCOM, "glShadingRate");
    if (has("EXT", "disjoint_timer_query")) {
        gl.GetQueryiv = nullptr;  // That of ES 3.0 knows nothing of timestamps.
        load(gl.GetQueryiv, "glGetQueryiv");
        load(gl.QueryCounter, "glQueryCounter");
        load(gl.GetQueryObjectui64v, "glGetQueryObjectui64v");
    }
    if (has("NV", "conditional_render")) {
        load(gl.BeginConditionalRender, "glBeginConditionalRender");
        load(gl.EndConditionalRender, "glEndConditionalRender");
    }
    const auto load_indexed_switches = [&] {
        load(gl.IsEnabledi, "glIsEnabledi");
        load(gl.Enablei, "glEnablei");
        load(gl.Disablei, "glDisablei");
    };
    if (has("OES", "draw_buffers_indexed") || has("EXT", "draw_buffers_indexed")) {
        load(gl.ColorMaski, "glColorMaski");
        load_indexed_switches();
    }
    if (has("OES", "viewport_array") || has("NV", "viewport_array")) {
        load(gl.GetFloati_v, "glGetFloati_v");
        load(gl.ViewportArrayv, "glViewportArrayv");
        load_indexed_switches();
    }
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
    (version.starts_with("OpenGL ES") ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr)(&gl, find,
                                                                                                &user);
    if (gl.VERSION_3_3 == 0 && gl.ES_VERSION_3_0 == 0) {
        fail(Errc::unsupported, "the context is version ", version, "; fragpu needs GL 3.3 or GL ES 3.0");
    }
    for (GLint index = gl.integer(GL_NUM_EXTENSIONS); index-- > 0;)
        gl.extensions.insert(text_of(gl.GetStringi(GL_EXTENSIONS, static_cast<GLuint>(index))));
    load_from_extensions(gl, loader);
    return gl;
}

std::string driver_text(const Functions& gl, GLenum name) { return text_of(gl.GetString(name)); }

}  // namespace fragpu::gl
