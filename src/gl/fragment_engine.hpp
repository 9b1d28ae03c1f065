#pragma once

#include <cstddef>
#include <span>

#include "gl/driver.hpp"
#include "gl/texture.hpp"

namespace fragpu::gl {

/// The locations of the uniforms that change within a pass. See shaders/runtime/.
struct DrawUniforms {
    GLint draw = -1;
    GLint viewport = -1;
};

/// One run of the program in use, whose inputs and uniforms are set, over the texels of its targets.
struct Pass {
    std::span<const Texture* const> targets;  ///< All of one width, height and number of layers.
    std::size_t texels = 0;
    DrawUniforms uniforms;

    /// With several lanes, each is drawn on its own, behind a colour mask.
    int separate_lanes = 1;
};

/// Runs passes by drawing a full-screen quad.
class FragmentEngine {
public:
    explicit FragmentEngine(Driver& driver) : driver_(driver) {}

    void run(const Pass& pass);

private:
    void bind_targets(std::span<const Texture* const> targets, int layer);
    void draw_block(const Pass& pass, const Block& block) const;

    Driver& driver_;
    Handle vertex_array_;
    Handle several_targets_;  // A framebuffer, with nothing attached between passes.
};

}  // namespace fragpu::gl
