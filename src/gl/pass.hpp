#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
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
    /// All of one width and height. They have as many layers, or else one that is listed again stands for its
    /// next layer. The texels then go on in as many more layers.
    std::span<const Texture* const> targets;
    std::size_t texels = 0;
    DrawUniforms uniforms;
    bool has_loops = false;  ///< A texel may take long.
    int separate_lanes = 1;  ///< How many fragments or invocations share the elements of a texel.
    int phases = 1;          ///< How many draws share the fragments. See shaders/runtime/canary.glsl.
    /// If set, the texels are a run from this one on. A compute shader also runs for some that are outside
    /// the run, and must not store those.
    std::optional<std::size_t> first{};
    /// The texel that the shader numbers 0. Only a plain copy may have another than the first: fragpu_draw.x
    /// is then negative, and other shaders take its sign for a zero that the driver cannot see.
    std::size_t origin = 0;
};

/// The layer of a target that a strip of `layer` writes.
inline int layer_of(std::span<const Texture* const> targets, std::size_t at, int layer) {
    return layer * static_cast<int>(std::ranges::count(targets, targets[at])) +
           static_cast<int>(std::ranges::count(targets.first(at), targets[at]));
}

/// Calls `visit(strip, the shader's number for the first texel of its layer, whether that layer is new)` for
/// each strip. Only the ends of a run are less than whole rows. Under the strips workaround a strip has about
/// `strip_texels` and is submitted on its own; otherwise it is a whole layer.
template <class Visit>
void for_each_strip(const Driver& driver, const Pass& pass, std::size_t strip_texels, Visit visit) {
    constexpr std::size_t least_rows = 16;  // Devices work on squares of texels.
    const Layout& layout = pass.targets[0]->layout();
    const bool split = driver.capabilities.workarounds.has(Workaround::strips);
    const std::size_t rows = split ? std::max(strip_texels / layout.width, least_rows) : layout.height;
    std::size_t unsubmitted = 0;
    const std::size_t first = pass.first.value_or(0);
    const std::size_t end = pass.first ? first + pass.texels : whole_rows(layout, pass.texels);
    for_each_block(layout, first, end, rows, [&](const Block& strip) {
        if (split && unsubmitted >= strip_texels) {
            driver.gl.Flush();
            unsubmitted = 0;
        }
        const GLint layer_start = strip.layer * static_cast<GLint>(layout.layer_texels());
        visit(strip, layer_start - static_cast<GLint>(pass.origin), strip.y == 0 || strip.first == first);
        unsubmitted += strip.texels();
    });

    // A software device starts nothing until it is flushed, and the caller may have work of its own.
    constexpr std::size_t worth_waking = 1U << 14U;
    if (driver.capabilities.info.software && (pass.has_loops || pass.texels >= worth_waking))
        driver.gl.Flush();
}

}  // namespace fragpu::gl
