#include "gl/host_state.hpp"

#include <algorithm>

namespace fragpu::gl {
namespace {

constexpr GLuint clip_distances = 8;

bool has_clip_control(const Functions& gl) { return gl.ClipControl != nullptr; }

/// Without an index these set the state of every draw buffer or viewport, so all must be saved.
bool has_indexed_blending(const Functions& gl) { return gl.ColorMaski != nullptr; }
bool has_viewport_arrays(const Functions& gl) { return gl.ViewportIndexedfv != nullptr; }

}  // namespace

HostState::HostState(const Functions& gl, const Capabilities& capabilities)
    : gl_(gl),
      capabilities_(capabilities),
      program_(name(GL_CURRENT_PROGRAM)),
      vertex_array_(name(GL_VERTEX_ARRAY_BINDING)),
      draw_framebuffer_(name(GL_DRAW_FRAMEBUFFER_BINDING)),
      read_framebuffer_(name(GL_READ_FRAMEBUFFER_BINDING)),
      pack_buffer_(name(GL_PIXEL_PACK_BUFFER_BINDING)),
      unpack_buffer_(name(GL_PIXEL_UNPACK_BUFFER_BINDING)),
      active_unit_(name(GL_ACTIVE_TEXTURE)) {
    if (gl.PauseTransformFeedback != nullptr && integer(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0 &&
        integer(GL_TRANSFORM_FEEDBACK_PAUSED) == 0) {
        gl.PauseTransformFeedback();
        paused_feedback_ = true;
    }
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl.ActiveTexture(GL_TEXTURE0);
    save_texture_unit(0);
    save_switches();
    save_pixel_state();
    save_viewports_and_masks();
    if (!capabilities.es()) save_rasteriser();
}

HostState::~HostState() {
    restore_settings();
    restore_bindings();
    if (paused_feedback_) gl_.ResumeTransformFeedback();
}

void HostState::save_texture_unit(GLuint unit) {
    if (std::ranges::find(texture_units_, unit, &TextureUnit::unit) != texture_units_.end()) return;
    texture_units_.push_back(
        {unit, name(GL_TEXTURE_BINDING_2D), name(GL_TEXTURE_BINDING_2D_ARRAY), name(GL_SAMPLER_BINDING)});
    gl_.BindSampler(unit, 0);
}

void HostState::save_image_unit(GLuint unit) {
    if (std::ranges::find(image_units_, unit, &ImageUnit::unit) != image_units_.end()) return;
    const auto get = [&](GLenum parameter) {
        GLint value = 0;
        gl_.GetIntegeri_v(parameter, unit, &value);
        return value;
    };
    image_units_.push_back({unit, get(GL_IMAGE_BINDING_NAME), get(GL_IMAGE_BINDING_LEVEL),
                            get(GL_IMAGE_BINDING_LAYERED), get(GL_IMAGE_BINDING_LAYER),
                            get(GL_IMAGE_BINDING_ACCESS), get(GL_IMAGE_BINDING_FORMAT)});
}

GLint HostState::integer(GLenum name) const {
    GLint value = 0;
    gl_.GetIntegerv(name, &value);
    return value;
}

template <class Set>
void HostState::normalise(std::vector<std::pair<GLenum, GLint>>& saved, std::initializer_list<GLenum> names,
                          GLint normal, Set set) {
    for (const GLenum parameter : names) {
        const GLint value = integer(parameter);
        if (value == normal) continue;
        saved.emplace_back(parameter, value);
        set(parameter, normal);
    }
}

/// Depth, stencil and multisampling do nothing in framebuffers that have only single-sampled colour.
void HostState::save_switches() {
    const auto disable = [this](GLenum feature) {
        if (gl_.IsEnabled(feature) == GL_FALSE) return;
        enabled_.push_back(feature);
        gl_.Disable(feature);
    };
    const auto disable_all = [&](std::initializer_list<GLenum> features) {
        std::ranges::for_each(features, disable);
    };
    const auto disable_each = [this](GLenum feature, GLuint count) {
        for (GLuint index = 0; index < count; ++index) {
            if (gl_.IsEnabledi(feature, index) == GL_FALSE) continue;
            enabled_at_.emplace_back(feature, index);
            gl_.Disablei(feature, index);
        }
    };
    has_indexed_blending(gl_) ? disable_each(GL_BLEND, name(GL_MAX_DRAW_BUFFERS)) : disable(GL_BLEND);
    has_viewport_arrays(gl_) ? disable_each(GL_SCISSOR_TEST, 1) : disable(GL_SCISSOR_TEST);
    disable_all({GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_DITHER});
    if (capabilities_.es()) return;

    disable_all({GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_FRAMEBUFFER_SRGB});
    for (GLuint index = 0; index < clip_distances; ++index) disable(GL_CLIP_DISTANCE0 + index);
    if (!capabilities_.compatibility_profile) return;

    disable_all({GL_ALPHA_TEST, GL_POLYGON_STIPPLE, GL_POINT_SMOOTH});
}

void HostState::save_pixel_state() {
    normalise(pixel_stores_, {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}, 4, gl_.PixelStorei);
    normalise(pixel_stores_,
              {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_UNPACK_ROW_LENGTH,
               GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES},
              0, gl_.PixelStorei);
    constexpr GLenum webgl_flip_y = 0x9240, webgl_premultiply_alpha = 0x9241;
    if (capabilities_.webgl)
        normalise(pixel_stores_, {webgl_flip_y, webgl_premultiply_alpha}, 0, gl_.PixelStorei);
    if (capabilities_.es()) return;

    normalise(pixel_stores_, {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES}, 0, gl_.PixelStorei);
    const auto clamp = [this](GLenum target, GLint mode) {
        gl_.ClampColor(target, static_cast<GLenum>(mode));
    };
    normalise(colour_clamps_, {GL_CLAMP_READ_COLOR}, GL_FIXED_ONLY, clamp);
    if (!capabilities_.compatibility_profile) return;

    normalise(colour_clamps_, {GL_CLAMP_FRAGMENT_COLOR}, GL_FIXED_ONLY, clamp);
    const auto transfer = [this](std::initializer_list<GLenum> parameters, GLfloat normal) {
        for (const GLenum parameter : parameters) {
            GLfloat value = 0;
            gl_.GetFloatv(parameter, &value);
            if (value == normal) continue;
            pixel_transfers_.emplace_back(parameter, value);
            gl_.PixelTransferf(parameter, normal);
        }
    };
    transfer({GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE}, 1);
    transfer({GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_MAP_COLOR}, 0);
}

void HostState::save_viewports_and_masks() {
    if (has_viewport_arrays(gl_)) {
        viewports_.resize(name(GL_MAX_VIEWPORTS));
        for (GLuint index = 0; index < viewports_.size(); ++index)
            gl_.GetFloati_v(GL_VIEWPORT, index, viewports_[index].data());
    } else {
        gl_.GetFloatv(GL_VIEWPORT, viewports_.emplace_back().data());
    }
    if (has_indexed_blending(gl_) && gl_.GetBooleani_v != nullptr) {
        colour_masks_.resize(name(GL_MAX_DRAW_BUFFERS));
        for (GLuint index = 0; index < colour_masks_.size(); ++index)
            gl_.GetBooleani_v(GL_COLOR_WRITEMASK, index, colour_masks_[index].data());
    } else {
        gl_.GetBooleanv(GL_COLOR_WRITEMASK, colour_masks_.emplace_back().data());
    }
    gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void HostState::save_rasteriser() {
    std::array<GLint, 2> modes = {GL_FILL, 0};
    gl_.GetIntegerv(GL_POLYGON_MODE, modes.data());
    if (modes[1] == 0) modes[1] = modes[0];  // A core profile may give one mode for both faces.
    if (modes != std::array<GLint, 2>{GL_FILL, GL_FILL}) {
        polygon_modes_ = modes;
        gl_.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    if (has_clip_control(gl_) && name(GL_CLIP_ORIGIN) != GL_LOWER_LEFT) {
        clip_control_ = {name(GL_CLIP_ORIGIN), name(GL_CLIP_DEPTH_MODE)};
        gl_.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
}

void HostState::restore_settings() const {
    for (const GLenum feature : enabled_) gl_.Enable(feature);
    for (const auto& [feature, index] : enabled_at_) gl_.Enablei(feature, index);
    for (const auto& [parameter, value] : pixel_stores_) gl_.PixelStorei(parameter, value);
    for (const auto& [parameter, value] : colour_clamps_)
        gl_.ClampColor(parameter, static_cast<GLenum>(value));
    for (const auto& [parameter, value] : pixel_transfers_) gl_.PixelTransferf(parameter, value);

    if (has_viewport_arrays(gl_)) {
        gl_.ViewportArrayv(0, static_cast<GLsizei>(viewports_.size()), viewports_[0].data());
    } else {
        const auto side = [this](std::size_t at) { return static_cast<GLint>(viewports_[0][at]); };
        gl_.Viewport(side(0), side(1), side(2), side(3));
    }
    for (GLuint index = 0; index < colour_masks_.size(); ++index) {
        const auto [red, green, blue, alpha] = colour_masks_[index];
        if (index == 0) gl_.ColorMask(red, green, blue, alpha);
        if (colour_masks_[index] != colour_masks_[0]) gl_.ColorMaski(index, red, green, blue, alpha);
    }

    if (polygon_modes_) {
        const auto [front, back] = *polygon_modes_;
        gl_.PolygonMode(GL_FRONT_AND_BACK, static_cast<GLenum>(front));
        if (back != front) gl_.PolygonMode(GL_BACK, static_cast<GLenum>(back));
    }
    if (clip_control_) gl_.ClipControl((*clip_control_)[0], (*clip_control_)[1]);
}

void HostState::restore_bindings() const {
    for (const ImageUnit& image : image_units_) {
        // An unused unit reports a format that ES does not let anyone set.
        const GLint format = image.texture == 0 && capabilities_.es() ? GL_R32UI : image.format;
        gl_.BindImageTexture(image.unit, static_cast<GLuint>(image.texture), image.level,
                             static_cast<GLboolean>(image.layered), image.layer,
                             static_cast<GLenum>(image.access), static_cast<GLenum>(format));
    }
    for (const TextureUnit& saved : texture_units_) {
        gl_.ActiveTexture(GL_TEXTURE0 + saved.unit);
        gl_.BindTexture(GL_TEXTURE_2D, saved.flat);
        gl_.BindTexture(GL_TEXTURE_2D_ARRAY, saved.layered);
        gl_.BindSampler(saved.unit, saved.sampler);
    }
    gl_.ActiveTexture(active_unit_);
    gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer_);
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
    gl_.BindVertexArray(vertex_array_);
    // A program that the host deleted while it was in use went when ours took its place.
    gl_.UseProgram(gl_.IsProgram(program_) == GL_TRUE ? program_ : 0);
}

}  // namespace fragpu::gl
