// Limits that other drivers have. Each is enforced as well as reported.
#pragma once

#include <algorithm>
#include <string_view>

#include "conformance/imitation/hook.hpp"

namespace fragpu::imitation {

/// Makes the next glGetError() give GL_INVALID_ENUM.
inline void raise_error() { FRAGPU_REAL(Enable)(0); }

/// A pixel holds so many bits over all draw buffers, as on Apple's GPUs.
class PixelBits {
public:
    explicit PixelBits(GLint bits) : bits_(bits) {}

private:
    bool is_exceeded() const {
        const auto attachment = [](GLenum index, GLenum name) {
            GLint value = 0;
            FRAGPU_REAL(GetFramebufferAttachmentParameteriv)
            (GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + index, name, &value);
            return value;
        };
        GLint bits = 0;
        for (GLenum index = 0; index < 8; ++index) {
            if (attachment(index, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE)
                bits += 4 * attachment(index, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
        }
        return bits > bits_;
    }

    GLint bits_;
    FRAGPU_HOOK(CheckFramebufferStatus, [this](auto& next, GLenum target) -> GLenum {
        return target == GL_DRAW_FRAMEBUFFER && is_exceeded() ? GL_FRAMEBUFFER_UNSUPPORTED : next(target);
    });
    FRAGPU_HOOK(DrawArrays, [this](auto& next, auto... arguments) {
        is_exceeded() ? raise_error() : next(arguments...);
    });
};

/// The device's clock has so many bits. With none it always reads 0, as on Metal and Direct3D.
class ClockBits {
public:
    explicit ClockBits(GLint bits) : bits_(bits) {}

private:
    struct Report {
        GLint bits;
        void operator()(auto& next, GLenum target, GLenum name, GLint* value) const {
            next(target, name, value);
            if (target == GL_TIMESTAMP && name == GL_QUERY_COUNTER_BITS) *value = bits;
        }
    };

    struct Read {
        GLint bits;
        void operator()(auto& next, GLuint query, GLenum name, GLuint64* value) const {
            next(query, name, value);
            *value &= (GLuint64{1} << bits) - 1;
        }
    };

    GLint bits_;
    FRAGPU_HOOK(GetQueryiv, Report{bits_});
    FRAGPU_HOOK(GetQueryObjectui64v, Read{bits_});
    const Hook<"glGetQueryivEXT", PFNGLGETQUERYIVPROC> report_on_es_{Report{bits_}};
    const Hook<"glGetQueryObjectui64vEXT", PFNGLGETQUERYOBJECTUI64VPROC> read_on_es_{Read{bits_}};
};

/// Each limit that fragpu could meet is the least that ES 3.0 allows.
class LeastLimits {
    static constexpr GLint side = 2048, layers = 256, draw_buffers = 4, texture_units = 16, varyings = 15,
                           fragment_uniforms = 224;

    static void report(GLenum name, GLint* value) {
        switch (name) {
            case GL_MAX_VIEWPORT_DIMS: value[1] = side; [[fallthrough]];
            case GL_MAX_TEXTURE_SIZE:
            case GL_MAX_RENDERBUFFER_SIZE: *value = side; break;
            case GL_MAX_ARRAY_TEXTURE_LAYERS: *value = layers; break;
            case GL_MAX_DRAW_BUFFERS:
            case GL_MAX_COLOR_ATTACHMENTS: *value = draw_buffers; break;
            case GL_MAX_TEXTURE_IMAGE_UNITS:
            case GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS: *value = texture_units; break;
            case GL_MAX_VARYING_VECTORS: *value = varyings; break;
            case GL_MAX_FRAGMENT_UNIFORM_VECTORS: *value = fragment_uniforms; break;
            default: break;
        }
    }

    /// Counts a vector for each uniform, or four for a matrix, and one for each input of the fragment shader.
    static bool fits(GLuint program, GLint inputs) {
        GLint uniforms = 0;
        FRAGPU_REAL(GetProgramiv)(program, GL_ACTIVE_UNIFORMS, &uniforms);
        GLint vectors = 0;
        for (GLint index = 0; index < uniforms; ++index) {
            GLint count = 0;
            GLenum type = 0;
            FRAGPU_REAL(GetActiveUniform)
            (program, static_cast<GLuint>(index), 0, nullptr, &count, &type, nullptr);
            vectors += count * (type >= GL_FLOAT_MAT2 && type <= GL_FLOAT_MAT4 ? 4 : 1);
        }
        return vectors <= fragment_uniforms && inputs <= varyings;
    }

    static GLint count_inputs(std::string_view source) {
        GLint inputs = 0;
        for (const std::string_view start : {"\nin ", "\nflat in "}) {
            for (std::size_t at = 0; (at = source.find(start, at)) != std::string_view::npos; ++at) ++inputs;
        }
        return inputs;
    }

    static inline thread_local GLint last_inputs = 0;

    FRAGPU_HOOK(GetIntegerv, [](auto& next, GLenum name, GLint* value) {
        next(name, value);
        report(name, value);
    });
    FRAGPU_HOOK(TexImage2D, [](auto& next, GLenum target, GLint level, GLint format, GLsizei width,
                               GLsizei height, auto... rest) {
        std::max(width, height) > side ? raise_error() : next(target, level, format, width, height, rest...);
    });
    FRAGPU_HOOK(TexImage3D, [](auto& next, GLenum target, GLint level, GLint format, GLsizei width,
                               GLsizei height, GLsizei depth, auto... rest) {
        std::max(width, height) > side || depth > layers
            ? raise_error()
            : next(target, level, format, width, height, depth, rest...);
    });
    FRAGPU_HOOK(DrawBuffers, [](auto& next, GLsizei count, const GLenum* buffers) {
        count > draw_buffers ? raise_error() : next(count, buffers);
    });
    FRAGPU_HOOK(ActiveTexture, [](auto& next, GLenum unit) {
        unit >= GL_TEXTURE0 + texture_units ? raise_error() : next(unit);
    });
    FRAGPU_HOOK(ShaderSource, [](auto& next, GLuint shader, GLsizei count, const GLchar* const* text,
                                 const GLint* lengths) {
        last_inputs = count_inputs(*text);
        next(shader, count, text, lengths);
    });
    FRAGPU_HOOK(LinkProgram, [](auto& next, GLuint program) {
        next(program);
        if (!fits(program, last_inputs)) raise_error();
    });
};

}  // namespace fragpu::imitation
