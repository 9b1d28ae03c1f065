#pragma once

#include <utility>
#include <vector>

#include "gl/functions.hpp"
#include "gl/host_settings.hpp"
#include "gl/undo.hpp"

namespace fragpu::gl {

/// The state of a host's context during a call. Construction saves each binding that fragpu changes, and sets
/// GL's defaults wherever fragpu relies on them; destruction puts it all back.
class HostState {
public:
    HostState(const Functions& gl, const HostSettings& settings);

    // There are many units and few are used, so each is saved just before its first use.

    /// The unit is the active one.
    void save_texture_unit(GLuint unit);
    void save_image_unit(GLuint unit);
    void save_storage_unit(GLuint unit);

    /// Those that only storage buffers are bound to.
    void save_buffer_targets();

private:
    GLuint name(GLenum binding) const { return static_cast<GLuint>(gl_.integer(binding)); }

    void pause_transform_feedback();
    void save_program();
    void save_subroutines(GLuint program, GLenum stage);
    void save_bindings();

    const Functions& gl_;
    std::vector<GLuint> texture_units_;
    std::vector<std::pair<GLenum, GLuint>> compute_units_;  // By the name of the binding.
    Undo undo_;
};

}  // namespace fragpu::gl
