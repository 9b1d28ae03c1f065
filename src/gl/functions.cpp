#include "gl/functions.hpp"

#include <algorithm>
#include <optional>

#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

std::string text_of(const GLubyte* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// Loads the functions of an extension, under the suffix of the first vendor whose version the context has.
class Extension {
public:
    Extension(const Functions& gl, const Loader& loader, std::string_view name,
              std::initializer_list<std::string_view> vendors)
        : loader_(loader) {
        const auto vendor =
            std::ranges::find_if(vendors, [&](auto each) { return gl.has(concat("GL_", each, '_', name)); });
        if (vendor != vendors.end()) suffix_ = *vendor == "KHR" && gl.ES_VERSION_3_0 == 0 ? "" : *vendor;
    }

    /// Leaves a function alone that the context's version has.
    template <class Function>
    const Extension& load(Function*& function, std::string_view name) const {
        if (suffix_ && function == nullptr)
            function = reinterpret_cast<Function*>(loader_(concat(name, *suffix_).c_str()));
        return *this;
    }

private:
    const Loader& loader_;
    std::optional<std::string_view> suffix_;
};

/// Fills the gaps that the context's version leaves. A driver can export a function under a name that this
/// context does not accept, so each is asked for by the name that its extension gives it.
void load_from_extensions(Functions& gl, const Loader& loader) {
    const auto from = [&](std::string_view name, std::initializer_list<std::string_view> vendors) {
        return Extension(gl, loader, name, vendors);
    };
    from("robustness", {"KHR", "ARB", "EXT"}).load(gl.GetGraphicsResetStatus, "glGetGraphicsResetStatus");
    if (gl.ES_VERSION_3_0 == 0) return;

    from("buffer_storage", {"EXT"}).load(gl.BufferStorage, "glBufferStorage");
    from("clip_control", {"EXT"}).load(gl.ClipControl, "glClipControl");
    from("polygon_mode", {"NV", "ANGLE"}).load(gl.PolygonMode, "glPolygonMode");
    from("fragment_shading_rate", {"EXT"}).load(gl.ShadingRateQCOM, "glShadingRate");
    gl.GetQueryiv = nullptr;  // That of ES knows nothing of timestamps.
    from("disjoint_timer_query", {"EXT"})
        .load(gl.GetQueryiv, "glGetQueryiv")
        .load(gl.QueryCounter, "glQueryCounter")
        .load(gl.GetQueryObjectui64v, "glGetQueryObjectui64v");
    from("conditional_render", {"NV"})
        .load(gl.BeginConditionalRender, "glBeginConditionalRender")
        .load(gl.EndConditionalRender, "glEndConditionalRender");

    const Extension draw_buffers = from("draw_buffers_indexed", {"OES", "EXT"});
    const Extension viewports = from("viewport_array", {"OES", "NV"});
    draw_buffers.load(gl.ColorMaski, "glColorMaski");
    viewports.load(gl.GetFloati_v, "glGetFloati_v").load(gl.ViewportArrayv, "glViewportArrayv");
    for (const Extension& either : {draw_buffers, viewports})
        either.load(gl.IsEnabledi, "glIsEnabledi")
            .load(gl.Enablei, "glEnablei")
            .load(gl.Disablei, "glDisablei");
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
