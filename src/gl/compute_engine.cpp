#include "gl/compute_engine.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "support/work_group.hpp"

namespace fragpu::gl {
namespace {

void begin_dispatches(Driver& driver) {
    const bool after_draws = std::exchange(driver.has_queued_draws, false);
    if (after_draws && driver.capabilities.workarounds.has(Workaround::finish_before_reads))
        driver.gl.Finish();
    driver.barriers().before_dispatches(driver.gl);
}

void end_dispatches(Driver& driver) {
    TextureBarriers::after_dispatches(driver.gl);
    driver.check_queued("running a kernel");
}

}  // namespace

void run_compute(Driver& driver, const Pass& pass) {
    const Functions& gl = driver.gl;
    begin_dispatches(driver);
    const WorkGroup group(pass.separate_lanes);
    const std::size_t strip_texels = pass.has_loops ? 1U << 20U : 1U << 24U;
    for_each_strip(driver, pass, strip_texels, [&](const Block& strip, GLint layer_start, bool is_new_layer) {
        for (GLuint unit = 0; is_new_layer && unit < pass.targets.size(); ++unit) {
            pass.targets[unit]->bind_image(driver, unit, layer_of(pass.targets, unit, strip.layer));
        }
        gl.Uniform3i(pass.uniforms.draw, layer_start, 0, strip.y);
        const int columns = (strip.x + strip.width) * pass.separate_lanes;
        gl.DispatchCompute(static_cast<GLuint>(divide_up(columns, group.width)),
                           static_cast<GLuint>(divide_up(strip.height, group.height)), 1);
    });
    end_dispatches(driver);
}

void run_groups(Driver& driver, const Pass& pass, std::size_t groups, bool as_words) {
    const Functions& gl = driver.gl;
    begin_dispatches(driver);
    for (GLuint unit = 0; unit < pass.targets.size(); ++unit)
        pass.targets[unit]->bind_image(driver, unit, Texture::all_layers, as_words && unit == 0);
    const bool split = driver.capabilities.workarounds.has(Workaround::strips);
    const std::size_t batch = split && pass.has_loops ? 2048 : 32768;  // A dispatch has at most 65,535.
    for (std::size_t first = 0; first < groups; first += batch) {
        if (split && first > 0) gl.Flush();
        gl.Uniform3i(pass.uniforms.draw, static_cast<GLint>(first), 0, 0);
        gl.DispatchCompute(static_cast<GLuint>(std::min(batch, groups - first)), 1, 1);
    }
    end_dispatches(driver);
}

std::size_t buffer_images(const Capabilities& capabilities) {
    return capabilities.workarounds.has(Workaround::buffer_images) ? capabilities.max_images : 0;
}

void bind_buffers(Driver& driver, std::span<const BufferUse> uses) {
    const std::size_t images = buffer_images(driver.capabilities);
    const auto is_busy = [&](const BufferUse& use) { return use.buffer->is_busy(driver, use.is_written); };
    if (std::ranges::any_of(uses, is_busy)) {
        driver.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT |
                                (images > 0 ? GL_SHADER_IMAGE_ACCESS_BARRIER_BIT : 0));
        ++driver.storage().shader_barriers;
    }
    for (GLuint unit = 0; const BufferUse& use : uses) {
        if (!use.is_written && unit < images) use.buffer->bind_image(driver, unit);
        use.buffer->bind_range(driver, unit++, 0, use.bytes);
        use.buffer->note_shader(driver, use.is_written);
    }
}

void run_grid(Driver& driver, GLint first_group, const std::array<std::size_t, 3>& groups,
              std::size_t groups_at_once) {
    const Functions& gl = driver.gl;
    std::size_t room = driver.capabilities.workarounds.has(Workaround::strips) ? groups_at_once : SIZE_MAX;
    std::array<std::size_t, 3> part{};
    for (std::size_t axis = 0; axis < part.size(); ++axis) {
        part[axis] = std::max<std::size_t>(
            std::min({groups[axis], driver.storage().limits.max_groups[axis], room}), 1);
        room /= part[axis];
    }
    const auto count = [&](std::size_t axis, std::size_t first) {
        return static_cast<GLuint>(std::min(part[axis], groups[axis] - first));
    };
    for (std::size_t z = 0; z < groups[2]; z += part[2]) {
        for (std::size_t y = 0; y < groups[1]; y += part[1]) {
            for (std::size_t x = 0; x < groups[0]; x += part[0]) {
                if (x > 0 || y > 0 || z > 0) gl.Flush();
                gl.Uniform3i(first_group, static_cast<GLint>(x), static_cast<GLint>(y),
                             static_cast<GLint>(z));
                gl.DispatchCompute(count(0, x), count(1, y), count(2, z));
            }
        }
    }
    driver.check_queued("running a kernel");
}

}  // namespace fragpu::gl
