#pragma once

#include <span>

#include "gl/driver.hpp"
#include "gl/pass.hpp"

namespace fragpu::gl {

/// Runs passes by drawing a full-screen quad, or points.
class FragmentEngine {
public:
    explicit FragmentEngine(Driver& driver) : driver_(driver) {}

    void run(const Pass& pass);

    /// Draws points, in order, into one target that has no layers. The vertex shader places them.
    void run_points(const Pass& pass, std::size_t points);

    /// Fills the viewport of the bound framebuffer.
    void draw_quad() { draw(GL_TRIANGLE_STRIP, 0, 4); }

private:
    void draw(GLenum primitive, GLint first, GLsizei vertices);
    void bind_targets(std::span<const Texture* const> targets, int layer);
    void draw_strip(const Pass& pass, const Block& strip, GLint layer_start);

    Driver& driver_;
    Handle vertex_array_;
    Handle several_targets_;  // A framebuffer, with nothing attached between passes.
};

}  // namespace fragpu::gl
