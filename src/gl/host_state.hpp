#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "gl/capabilities.hpp"
#include "gl/functions.hpp"

namespace fragpu::gl {

/// The state of a host's context. Construction saves it and sets GL's defaults wherever fragpu relies
/// on them; destruction puts it all back.
class HostState {
public:
    HostState(const Functions& gl, const Capabilities& capabilities);
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    ~HostState();

    // There are many units and few are used, so each is saved just before its first use.

    /// The unit is the active one.
    void save_texture_unit(GLuint unit);
    void save_image_unit(GLuint unit);

private:
    struct TextureUnit {
        GLuint unit, flat, layered, sampler;
    };

    struct ImageUnit {
        GLuint unit;
        GLint texture, level, layered, layer, access, format;
    };

    GLint integer(GLenum name) const;
    GLuint name(GLenum binding) const { return static_cast<GLuint>(integer(binding)); }

    /// Saves the parameters that are not at `normal`, and sets them to it.
    template <class Set>
    void normalise(std::vector<std::pair<GLenum, GLint>>& saved, std::initializer_list<GLenum> names,
                   GLint normal, Set set);

    void save_switches();
    void save_pixel_state();
    void save_viewports_and_masks();
    void save_rasteriser();
    void restore_bindings() const;
    void restore_settings() const;

    const Functions& gl_;
    const Capabilities& capabilities_;

    GLuint program_, vertex_array_, draw_framebuffer_, read_framebuffer_, pack_buffer_, unpack_buffer_,
        active_unit_;
    std::vector<TextureUnit> texture_units_;
    std::vector<ImageUnit> image_units_;
    bool paused_feedback_ = false;

    std::vector<GLenum> enabled_;
    std::vector<std::pair<GLenum, GLuint>> enabled_at_;
    std::vector<std::pair<GLenum, GLint>> pixel_stores_, colour_clamps_;
    std::vector<std::pair<GLenum, GLfloat>> pixel_transfers_;
    std::vector<std::array<GLfloat, 4>> viewports_;
    std::vector<std::array<GLboolean, 4>> colour_masks_;
    std::optional<std::array<GLint, 2>> polygon_modes_;
    std::optional<std::array<GLenum, 2>> clip_control_;
};

}  // namespace fragpu::gl
