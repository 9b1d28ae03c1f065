#include "gl/webgl/functions.hpp"

#include <emscripten/html5.h>

#include "gl/webgl/bridge.hpp"
#include "support/fail.hpp"

// Emscripten has one set of functions, for whichever context is current.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
GLenum emscripten_glGetError();
void emscripten_glGetIntegerv(GLenum name, GLint* value);
const GLubyte* emscripten_glGetString(GLenum name);
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);
}
// NOLINTEND(readability-identifier-naming)

namespace fragpu::gl {
namespace {

bool enable_extension(const char* name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name) != 0;
}

GLenum webgl_error() {
    constexpr GLenum context_lost = 0x9242;
    const GLenum error = emscripten_glGetError();
    return error == context_lost ? GL_CONTEXT_LOST : error;
}

GLenum webgl_reset_status() {
    return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context()) != 0
               ? GL_UNKNOWN_CONTEXT_RESET
               : GL_NO_ERROR;
}

/// Browsers give the device's names only through an extension.
const GLubyte* webgl_string(GLenum name) {
    constexpr GLenum unmasked_vendor = 0x9245;
    constexpr GLenum unmasked_renderer = 0x9246;
    if ((name == GL_VENDOR || name == GL_RENDERER) && enable_extension("WEBGL_debug_renderer_info"))
        name = name == GL_VENDOR ? unmasked_vendor : unmasked_renderer;
    return emscripten_glGetString(name);
}

void webgl_integers(GLenum name, GLint* value) {
    switch (name) {
        case GL_CURRENT_PROGRAM:
        case GL_VERTEX_ARRAY_BINDING:
        case GL_DRAW_FRAMEBUFFER_BINDING:
        case GL_READ_FRAMEBUFFER_BINDING:
        case GL_ARRAY_BUFFER_BINDING:
        case GL_PIXEL_PACK_BUFFER_BINDING:
        case GL_PIXEL_UNPACK_BUFFER_BINDING:
        case GL_TEXTURE_BINDING_2D:
        case GL_TEXTURE_BINDING_2D_ARRAY:
        case GL_SAMPLER_BINDING: *value = fragpu_webgl_bound_name(name); break;
        default: emscripten_glGetIntegerv(name, value);
    }
}

/// WebGL allows no timeout, and Emscripten's own function passes that in a way that depends on link flags.
GLenum webgl_poll(GLsync sync, GLbitfield, GLuint64) { return fragpu_webgl_poll(sync); }

/// WebGL's own would wait for the browser's GPU process.
GLboolean webgl_is_program(GLuint name) { return fragpu_webgl_has_program(name) != 0 ? GL_TRUE : GL_FALSE; }

/// WebGL can index only the colour masks, of all that fragpu asks for.
void webgl_colour_mask_of(GLenum, GLuint buffer, GLint* channels) {
    const int mask = fragpu_webgl_colour_mask_of(buffer);
    for (int channel = 0; channel < 4; ++channel) channels[channel] = mask >> channel & 1;
}

/// A page may have enabled these and changed their state, which can only be asked for once they are enabled.
void use_extensions_with_state(Functions& gl) {
    gl.extensions.clear();
    if (enable_extension("WEBGL_clip_cull_distance")) gl.extensions.emplace("GL_WEBGL_clip_cull_distance");
    gl.ClipControl = enable_extension("EXT_clip_control") ? fragpu_webgl_clip_control : nullptr;
    gl.PolygonMode = enable_extension("WEBGL_polygon_mode") ? fragpu_webgl_polygon_mode : nullptr;
    gl.ColorMaski = enable_extension("OES_draw_buffers_indexed") ? fragpu_webgl_colour_mask : nullptr;
    gl.GetIntegeri_v = webgl_colour_mask_of;
}

}  // namespace

Functions load_webgl_functions(const Loader& loader) {
    if (emscripten_webgl_get_current_context() == 0)
        fail(Errc::no_context, "no GL context is current on this thread");
    if (webgl_reset_status() != GL_NO_ERROR) fail(Errc::context_lost, "the WebGL context is lost");
    Functions gl = load_functions(loader);
    gl.EXT_color_buffer_float = enable_extension("EXT_color_buffer_float") ? 1 : 0;
    gl.GetError = webgl_error;
    gl.GetGraphicsResetStatus = webgl_reset_status;
    gl.GetString = webgl_string;
    gl.GetIntegerv = webgl_integers;
    gl.ClientWaitSync = webgl_poll;
    gl.IsProgram = webgl_is_program;
    gl.GetBufferSubData = glGetBufferSubData;
    gl.MapBufferRange = nullptr;
    gl.QueryCounter = nullptr;  // A query has no result until the page has yielded, so get() could not wait.
    use_extensions_with_state(gl);
    return gl;
}

}  // namespace fragpu::gl
