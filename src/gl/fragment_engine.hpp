#pragma once

#include <span>

#include "gl/driver.hpp"
#include "gl/pass.hpp"
#include "gl/vertices.hpp"

namespace fragpu::gl {

/// Runs passes by drawing a full-screen quad, or points.
class FragmentEngine {
public:
    explicit FragmentEngine(Driver& driver) : driver_(driver) {}

    void run(const Pass& pass);

    /// Draws points, in order, into one target that has no layers. The vertex shader places them, and
    /// clips away the few that may come after the last.
    void run_points(const Pass& pass, std::size_t points);

    /// Fills the viewport of the bound framebuffer.
    void draw_quad();

    /// Whether the driver accepts these as the targets of one pass.
    bool can_draw_into(std::span<const Texture* const> targets);

private:
    void prepare_draw();
    void bind_targets(std::span<const Texture* const> targets, int layer);
    void release_targets(std::size_t count);
    void draw_strip(const Pass& pass, const Block& strip, GLint layer_start);

    Driver& driver_;
    Vertices vertices_;
    Handle several_targets_;  // A framebuffer, with nothing attached between passes.
};

}  // namespace fragpu::gl
