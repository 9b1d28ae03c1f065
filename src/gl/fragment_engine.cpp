#include "gl/fragment_engine.hpp"

#include <algorithm>
#include <vector>

#include "gl/undo.hpp"

namespace fragpu::gl {
namespace {

GLenum attachment(std::size_t index) { return GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(index); }

}  // namespace

void FragmentEngine::run(const Pass& pass) {
    const std::size_t strip_texels = pass.has_loops ? 1U << 16U : 1U << 22U;
    for_each_strip(driver_, pass, strip_texels,
                   [&](const Block& strip, GLint layer_start, bool is_new_layer) {
                       if (is_new_layer) bind_targets(pass.targets, strip.layer);
                       draw_strip(pass, strip, layer_start);
                   });
    release_targets(pass.targets.size());
    driver_.check_queued("running a kernel");
}

void FragmentEngine::run_points(const Pass& pass, std::size_t points) {
    const Functions& gl = driver_.gl;
    const Layout& layout = pass.targets[0]->layout();
    gl.Viewport(0, 0, static_cast<GLsizei>(layout.width), static_cast<GLsizei>(layout.height));
    gl.Uniform4f(pass.uniforms.viewport, 0, 0, static_cast<float>(layout.width),
                 static_cast<float>(layout.height));

    // Without this, desktop GL takes the size of points from state that a host may have set.
    Undo undo;
    if (!driver_.capabilities.es() && gl.IsEnabled(GL_PROGRAM_POINT_SIZE) == GL_FALSE) {
        undo.add([&gl] { gl.Disable(GL_PROGRAM_POINT_SIZE); });
        gl.Enable(GL_PROGRAM_POINT_SIZE);
    }

    // A software device keeps about this much for a point until it has drawn it.
    constexpr std::size_t point_bytes = 128;
    const bool software = driver_.capabilities.info.software;
    const std::size_t batch = software ? Backlog::batch_bytes / point_bytes : 1U << 22U;
    for (int layer = 0; layer < static_cast<int>(layout.layers); ++layer) {
        bind_targets(pass.targets, layer);
        for (std::size_t first = 0; first < points; first += batch) {
            const std::size_t count = std::min(batch, points - first);
            gl.Uniform3i(pass.uniforms.draw, static_cast<GLint>(first), layer, 0);
            prepare_draw();
            gl.DrawArraysInstanced(GL_POINTS, 0, Vertices::count,
                                   divide_up(static_cast<GLsizei>(count), Vertices::count));
            gl.Flush();
            if (software) driver_.backlog.add(driver_, count * point_bytes);
        }
    }
    driver_.check_queued("drawing points");
}

void FragmentEngine::draw_quad() {
    prepare_draw();
    driver_.gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

bool FragmentEngine::can_draw_into(std::span<const Texture* const> targets) {
    bind_targets(targets, 0);
    const GLenum status = driver_.gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    release_targets(targets.size());
    return status == GL_FRAMEBUFFER_COMPLETE;
}

void FragmentEngine::prepare_draw() {
    vertices_.bind(driver_);
    driver_.has_queued_draws = true;
    driver_.barriers().note_other_use();
}

void FragmentEngine::bind_targets(std::span<const Texture* const> targets, int layer) {
    const Functions& gl = driver_.gl;
    if (targets.size() == 1) return targets[0]->bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, layer);

    if (!several_targets_) several_targets_ = driver_.create(Objects::Kind::framebuffer);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, several_targets_.name());
    std::vector<GLenum> attachments;
    for (std::size_t at = 0; at < targets.size(); ++at) {
        attachments.push_back(attachment(at));
        targets[at]->attach(gl, GL_DRAW_FRAMEBUFFER, attachments.back(), layer_of(targets, at, layer));
    }
    gl.DrawBuffers(static_cast<GLsizei>(attachments.size()), attachments.data());
}

/// An attachment would keep a deleted texture's memory.
void FragmentEngine::release_targets(std::size_t count) {
    for (std::size_t index = 0; count > 1 && index < count; ++index)
        driver_.gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment(index), GL_TEXTURE_2D, 0, 0);
}

void FragmentEngine::draw_strip(const Pass& pass, const Block& strip, GLint layer_start) {
    const Functions& gl = driver_.gl;
    // A strip that is taller than wide has whole rows, so the framebuffer cuts this off. It keeps the
    // diagonal out of most rows, where both triangles would pay for each block of fragments that it crosses.
    const int width = std::max(strip.width, strip.height);
    gl.Viewport(strip.x, strip.y, width, strip.height);
    if (pass.uniforms.viewport >= 0) {
        gl.Uniform4f(pass.uniforms.viewport, static_cast<float>(strip.x), static_cast<float>(strip.y),
                     static_cast<float>(width), static_cast<float>(strip.height));
    }
    const int lanes = pass.separate_lanes;
    for (int lane = 0; lane < lanes; ++lane) {
        const auto mask = [&](int channel) -> GLboolean { return channel * lanes / 4 == lane; };
        if (lanes > 1) gl.ColorMask(mask(0), mask(1), mask(2), mask(3));
        for (int phase = 0; phase < pass.phases; ++phase) {
            gl.Uniform3i(pass.uniforms.draw, layer_start, lane + 4 * phase, strip.y);
            draw_quad();
        }
    }
    if (lanes > 1) gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace fragpu::gl
