#pragma once

#include <vector>

#include "gl/capabilities.hpp"
#include "gl/functions.hpp"
#include "gl/undo.hpp"

namespace fragpu::gl {

/// The settings of a host's context that change what fragpu's draws, clears, blits and transfers do.
///
/// The list follows the state tables of GL 4.6 (both profiles), ES 3.2 and WebGL 2, and the extensions of
/// those that add such state. What it leaves out has no effect on fragpu:
///
/// - depth, stencil, polygon offset, multisampling and sample shading, as our framebuffers have only colour,
///   with one sample;
/// - the parameters of a switch that is turned off, such as the blend function and the scissor box;
/// - lines, patches, indices, the provoking vertex and the front face, as we draw unculled arrays of points
///   and triangles whose flat values are equal;
/// - lighting, fog, texture environments and assembly programs, which a GLSL program overrides;
/// - the packing of bitmaps, compressed images and whole textures, and the clear values, which we do not use.
class HostSettings {
public:
    /// Finds which settings the current context has. It has no pending errors.
    HostSettings(const Functions& gl, const Capabilities& capabilities);

    /// Gives each the value that fragpu needs.
    void set_defaults(Undo& undo) const;

private:
    void list_switches();
    void list_pixel_stores();

    void reset_switches(Undo& undo) const;
    void reset_colour_masks(Undo& undo) const;
    void save_viewports(Undo& undo) const;
    void reset_geometry(Undo& undo) const;
    void reset_coverage(Undo& undo) const;
    void reset_pixel_stores(Undo& undo) const;
    void reset_colour_clamps(Undo& undo) const;
    void reset_pixel_transfers(Undo& undo) const;

    const Functions& gl_;
    const Capabilities& capabilities_;
    // How many have state of their own. A call with no index sets it for all.
    GLuint draw_buffers_, viewports_;
    std::vector<GLenum> switches_;      // These must be off,
    std::vector<GLenum> pixel_stores_;  // and these 0.
};

}  // namespace fragpu::gl
