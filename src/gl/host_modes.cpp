#include "gl/host_modes.hpp"

#include <utility>

#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

/// GL 3.3 can neither pause transform feedback nor tell of it, but it lets no program be used meanwhile.
bool has_feedback_that_cannot_pause(const Functions& gl) {
    if (gl.PauseTransformFeedback != nullptr) return false;
    gl.UseProgram(static_cast<GLuint>(gl.integer(GL_CURRENT_PROGRAM)));
    return gl.GetError() != GL_NO_ERROR;
}

}  // namespace

void HostModes::refuse(Driver& driver) {
    const Functions& gl = driver.gl;
    const auto refuse_if = [](bool is_on, std::string_view mode) {
        if (is_on) fail(Errc::unsupported, "fragpu cannot be called ", mode);
    };
    if (driver.capabilities.compatibility_profile) {
        refuse_if(gl.integer(GL_LIST_INDEX) != 0, "while a display list is being compiled");
        refuse_if(gl.integer(GL_RENDER_MODE) != GL_RENDER, "in the render modes GL_SELECT and GL_FEEDBACK");
    }
    constexpr GLenum pixel_local_storage = 0x8F64;
    refuse_if(gl.has("GL_EXT_shader_pixel_local_storage") && gl.IsEnabled(pixel_local_storage) == GL_TRUE,
              "while pixel local storage is enabled");
    refuse_if(renders_conditionally(driver), "during conditional rendering");
    refuse_if(has_feedback_that_cannot_pause(gl),
              "during transform feedback, which this driver cannot pause");
}

/// GL does not tell of conditional rendering, but it cannot be begun twice.
bool HostModes::renders_conditionally(Driver& driver) {
    const Functions& gl = driver.gl;
    if (gl.BeginConditionalRender == nullptr) return false;
    if (!query_) {
        const GLenum samples = driver.capabilities.es() ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED;
        Handle query = driver.create(Objects::Kind::query);
        gl.BeginQuery(samples, query.name());
        if (gl.GetError() != GL_NO_ERROR)
            fail(Errc::unsupported, "a context cannot be adopted during an occlusion query");
        gl.EndQuery(samples);
        query_ = std::move(query);
    }
    gl.BeginConditionalRender(query_.name(), GL_QUERY_NO_WAIT);
    if (gl.GetError() != GL_NO_ERROR) return true;
    gl.EndConditionalRender();
    return false;
}

}  // namespace fragpu::gl
