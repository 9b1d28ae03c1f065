#pragma once

#include <functional>
#include <memory>

#include "conformance/suite.hpp"
#include "gl/capabilities.hpp"
#include "gl/context/egl.hpp"
#include "gl/context/glfw.hpp"
#include "gl/context/windows/wgl.hpp"
#include "gl/webgl/context.hpp"
#include "gl/webgl/functions.hpp"

namespace fragpu {

/// A program's own context, of the suite's kind. It is bound behind the library's back, so that the
/// library takes it for a foreign one.
class Host {
public:
    Host() : context_(make_context()) {
        make_current();
        if constexpr (in_browser) {
            gl = gl::load_webgl_functions(loader());
        } else {
            gl = gl::load_functions(loader());
        }
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() { release(); }

    void make_current() const {
        if (const gl::Binding other = gl::Binding::current()) other.release();
        context_->make_current();
    }

    void release() const {
        if (is_current()) context_->release();
    }

    bool is_current() const { return context_->is_current(); }
    GPU adopt() const { return GPU::adopt(loader()); }

    GLuint make(PFNGLGENTEXTURESPROC generate) const {
        GLuint name = 0;
        generate(1, &name);
        return name;
    }

    /// With GL's default filters, which want mipmaps.
    GLuint make_texture(GLenum internal, GLenum format, GLenum type, int width, int height,
                        const void* pixels) const {
        const GLuint name = make(gl.GenTextures);
        gl.BindTexture(GL_TEXTURE_2D, name);
        gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
        gl.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internal), width, height, 0, format, type, pixels);
        return name;
    }

    /// Of a vertex and a fragment shader that follow `version`. `before_link` is given the program.
    GLuint make_program(std::string_view version, std::string_view vertex, std::string_view fragment,
                        const std::function<void(GLuint)>& before_link) const {
        const GLuint program = gl.CreateProgram();
        const auto attach = [&](GLenum stage, std::string_view code) {
            const std::string source = concat("#version ", version, '\n', code);
            const GLchar* const text = source.c_str();
            const GLuint shader = gl.CreateShader(stage);
            gl.ShaderSource(shader, 1, &text, nullptr);
            gl.CompileShader(shader);
            gl.AttachShader(program, shader);
        };
        attach(GL_VERTEX_SHADER, vertex);
        attach(GL_FRAGMENT_SHADER, fragment);
        before_link(program);
        gl.LinkProgram(program);
        return program;
    }

    gl::Functions gl{};

private:
    static std::shared_ptr<gl::OwnContext> make_context() {
        gpu().detach();
#ifdef __EMSCRIPTEN__
        return gl::make_webgl_context();
#elif defined(_WIN32)
        const DeviceInfo info = gpu().info();
        return info.context == Context::glfw ? gl::make_glfw_context(info.api)
                                             : gl::make_wgl_context(info.api);
#else
        const DeviceInfo info = gpu().info();
        return info.context == Context::glfw ? gl::make_glfw_context(info.api)
                                             : make_egl_context(gl::egl_devices().at(0), info.api);
#endif
    }

    gl::Loader loader() const {
        return [this](const char* name) { return context_->find_function(name); };
    }

    std::shared_ptr<gl::OwnContext> context_;
};

}  // namespace fragpu
