#include "gl/host_state.hpp"

#include <algorithm>

namespace fragpu::gl {
namespace {

/// Adds a unit to those that are saved, and returns whether it was missing.
template <class Unit>
bool is_new(std::vector<Unit>& saved, Unit unit) {
    if (std::ranges::find(saved, unit) != saved.end()) return false;
    saved.push_back(unit);
    return true;
}

}  // namespace

HostState::HostState(const Functions& gl, const HostSettings& settings) : gl_(gl) {
    pause_transform_feedback();
    save_program();
    save_bindings();
    settings.set_defaults(undo_);
    gl.ActiveTexture(GL_TEXTURE0);
    save_texture_unit(0);
}

void HostState::save_texture_unit(GLuint unit) {
    if (!is_new(texture_units_, unit)) return;
    undo_.add([&gl = gl_, unit, flat = name(GL_TEXTURE_BINDING_2D),
               layered = name(GL_TEXTURE_BINDING_2D_ARRAY), sampler = name(GL_SAMPLER_BINDING)] {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(GL_TEXTURE_2D, flat);
        gl.BindTexture(GL_TEXTURE_2D_ARRAY, layered);
        gl.BindSampler(unit, sampler);
    });
    gl_.BindSampler(unit, 0);
}

void HostState::save_image_unit(GLuint unit) {
    if (!is_new(compute_units_, {GL_IMAGE_BINDING_NAME, unit})) return;
    const auto get = [&](GLenum parameter) {
        GLint value = 0;
        gl_.GetIntegeri_v(parameter, unit, &value);
        return value;
    };
    const auto texture = static_cast<GLuint>(get(GL_IMAGE_BINDING_NAME));
    // An unused unit reports a format that ES does not let anyone set.
    const GLint format = texture == 0 && gl_.ES_VERSION_3_0 != 0 ? GL_R32UI : get(GL_IMAGE_BINDING_FORMAT);
    undo_.add([&gl = gl_, unit, texture, format, level = get(GL_IMAGE_BINDING_LEVEL),
               layered = get(GL_IMAGE_BINDING_LAYERED), layer = get(GL_IMAGE_BINDING_LAYER),
               access = get(GL_IMAGE_BINDING_ACCESS)] {
        gl.BindImageTexture(unit, texture, level, static_cast<GLboolean>(layered), layer,
                            static_cast<GLenum>(access), static_cast<GLenum>(format));
    });
}

void HostState::save_storage_unit(GLuint unit) {
    save_buffer_targets();  // Binding a unit changes one of them.
    if (!is_new(compute_units_, {GL_SHADER_STORAGE_BUFFER_BINDING, unit})) return;
    const auto get = [&](GLenum parameter) {
        GLint64 value = 0;
        gl_.GetInteger64i_v(parameter, unit, &value);
        return static_cast<GLsizeiptr>(value);
    };
    undo_.add([&gl = gl_, unit, buffer = static_cast<GLuint>(get(GL_SHADER_STORAGE_BUFFER_BINDING)),
               start = get(GL_SHADER_STORAGE_BUFFER_START), size = get(GL_SHADER_STORAGE_BUFFER_SIZE)] {
        buffer == 0 || size == 0 ? gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, unit, buffer)
                                 : gl.BindBufferRange(GL_SHADER_STORAGE_BUFFER, unit, buffer, start, size);
    });
}

void HostState::save_buffer_targets() {
    if (!is_new(compute_units_, {GL_COPY_READ_BUFFER_BINDING, 0})) return;
    undo_.add([&gl = gl_, storage = name(GL_SHADER_STORAGE_BUFFER_BINDING),
               read = name(GL_COPY_READ_BUFFER_BINDING), written = name(GL_COPY_WRITE_BUFFER_BINDING)] {
        gl.BindBuffer(GL_SHADER_STORAGE_BUFFER, storage);
        gl.BindBuffer(GL_COPY_READ_BUFFER, read);
        gl.BindBuffer(GL_COPY_WRITE_BUFFER, written);
    });
}

void HostState::pause_transform_feedback() {
    if (gl_.PauseTransformFeedback == nullptr || gl_.integer(GL_TRANSFORM_FEEDBACK_ACTIVE) == 0 ||
        gl_.integer(GL_TRANSFORM_FEEDBACK_PAUSED) != 0)
        return;
    undo_.add([&gl = gl_] { gl.ResumeTransformFeedback(); });
    gl_.PauseTransformFeedback();
}

/// A program in use overrides a pipeline, so that can stay bound.
void HostState::save_program() {
    const GLuint program = name(GL_CURRENT_PROGRAM);
    if (gl_.UniformSubroutinesuiv != nullptr) {
        const bool has_pipelines = gl_.GetProgramPipelineiv != nullptr;
        const GLuint pipeline = program == 0 && has_pipelines ? name(GL_PROGRAM_PIPELINE_BINDING) : 0;
        const auto save = [&](GLenum stage) {
            auto owner = static_cast<GLint>(program);
            if (pipeline != 0) gl_.GetProgramPipelineiv(pipeline, stage, &owner);
            if (owner != 0) save_subroutines(static_cast<GLuint>(owner), stage);
        };
        save(GL_VERTEX_SHADER);
        save(GL_GEOMETRY_SHADER);
        save(GL_FRAGMENT_SHADER);
        if (gl_.VERSION_4_0 != 0 || gl_.has("GL_ARB_tessellation_shader")) {
            save(GL_TESS_CONTROL_SHADER);
            save(GL_TESS_EVALUATION_SHADER);
        }
        if (gl_.VERSION_4_3 != 0 || gl_.has("GL_ARB_compute_shader")) save(GL_COMPUTE_SHADER);
    }
    // A program that the host deleted while it was in use goes when ours takes its place.
    undo_.add([&gl = gl_, program] { gl.UseProgram(gl.IsProgram(program) == GL_TRUE ? program : 0); });
}

/// The choice of subroutines belongs to the context, and each glUseProgram forgets it.
void HostState::save_subroutines(GLuint program, GLenum stage) {
    GLint count = 0;
    gl_.GetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINE_UNIFORMS, &count);
    if (count == 0) return;
    gl_.GetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, &count);
    std::vector<GLuint> chosen(static_cast<std::size_t>(count));
    for (GLint location = 0; GLuint & choice : chosen)
        gl_.GetUniformSubroutineuiv(stage, location++, &choice);
    undo_.add([&gl = gl_, program, stage, count, chosen] {
        if (gl.IsProgram(program) == GL_TRUE) gl.UniformSubroutinesuiv(stage, count, chosen.data());
    });
}

void HostState::save_bindings() {
    undo_.add([&gl = gl_, vertex_array = name(GL_VERTEX_ARRAY_BINDING),
               vertices = name(GL_ARRAY_BUFFER_BINDING), draw = name(GL_DRAW_FRAMEBUFFER_BINDING),
               read = name(GL_READ_FRAMEBUFFER_BINDING), unit = name(GL_ACTIVE_TEXTURE)] {
        gl.BindVertexArray(vertex_array);
        gl.BindBuffer(GL_ARRAY_BUFFER, vertices);
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, draw);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, read);
        gl.ActiveTexture(unit);
    });

    // With a buffer bound to one of these, GL takes a pointer for an offset into it.
    const auto unbind = [this](GLenum target, GLenum binding) {
        undo_.add([&gl = gl_, target, buffer = name(binding)] { gl.BindBuffer(target, buffer); });
        gl_.BindBuffer(target, 0);
    };
    unbind(GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING);
    unbind(GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING);
    if (gl_.VERSION_4_4 != 0 || gl_.has("GL_ARB_query_buffer_object") ||
        gl_.has("GL_AMD_query_buffer_object"))
        unbind(GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING);
}

}  // namespace fragpu::gl
