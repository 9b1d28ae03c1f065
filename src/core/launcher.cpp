#include "core/launcher.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/grid.hpp"
#include "gl/compute_engine.hpp"
#include "gl/shader.hpp"

namespace fragpu::detail {
namespace {

void describe_array(const gl::Functions& gl, const Shader::Array& locations, const ArrayData& array) {
    if (locations.layout >= 0) gl.Uniform4iv(locations.layout, 1, layout_uniform(array).data());
    if (locations.extents >= 0) {
        const auto extent = [&shape = array.shape](std::size_t axis) {
            return axis < shape.rank() ? static_cast<GLint>(shape[axis]) : 1;
        };
        gl.Uniform4i(locations.extents, extent(0), extent(1), extent(2), extent(3));
    }
}

void set_values(const gl::Functions& gl, const Shader& shader, const std::vector<UniformValue>& values) {
    for (std::size_t at = 0; at < values.size(); ++at) {
        const auto& [location, type] = shader.values[at];
        if (location >= 0) gl::set_uniform(gl, location, type, {values[at].data(), type.components()});
    }
}

}  // namespace

void Launcher::launch(const Dispatch& dispatch, const gl::Texture* report) {
    const auto* tiles = std::get_if<EachTile>(&dispatch.range);
    targets_.clear();
    for (std::size_t at = 0; at < dispatch.targets.size(); ++at) {
        const gl::Texture* texture =
            (tiles != nullptr ? tiles->untiling[at].inputs[0] : dispatch.targets[at]).texture.get();
        targets_.insert(targets_.end(), tiles != nullptr ? texture->layout().layers : 1, texture);
    }
    if (report != nullptr) targets_.push_back(report);

    bind_arguments(dispatch);
    if (!dispatch.targets.empty())
        describe_array(driver_.gl, dispatch.shader->first_target,
                       tiles != nullptr ? tiles->untiling[0].inputs[0] : dispatch.targets[0]);
    const gl::Pass pass{.targets = targets_,
                        .texels = dispatch.targets.empty() ? 0 : dispatch.targets[0].texels(),
                        .uniforms = dispatch.shader->draw,
                        .has_loops = dispatch.is_slow};
    std::visit([this, &pass](const auto& range) { this->run(pass, range); }, dispatch.range);
}

void Launcher::launch(const GridDispatch& dispatch) {
    const Shader& shader = *dispatch.shader;
    std::vector<gl::BufferUse> uses;
    uses.reserve(dispatch.buffers.size());
    for (const auto& [buffer, bytes, is_written] : dispatch.buffers)
        uses.push_back({buffer.get(), bytes, is_written});
    gl::use_program(driver_, shader.program);
    set_values(driver_.gl, shader, dispatch.uniforms);
    gl::bind_buffers(driver_, uses);
    gl::run_grid(driver_, shader.draw.draw, dispatch.groups, dispatch.groups_at_once);
}

void Launcher::bind_arguments(const Dispatch& dispatch) const {
    const gl::Functions& gl = driver_.gl;
    const Shader& shader = *dispatch.shader;
    gl::use_program(driver_, shader.program);
    if (dispatch.host_input != nullptr) dispatch.host_input->bind_for_sampling();
    for (GLuint unit = 0; unit < dispatch.inputs.size(); ++unit) {
        driver_.select_texture_unit(unit);
        dispatch.inputs[unit].texture->bind(gl);
        describe_array(gl, shader.inputs[unit], dispatch.inputs[unit]);
    }
    set_values(gl, shader, dispatch.uniforms);
}

void Launcher::run(gl::Pass pass, const EachTexel& range) {
    pass.separate_lanes = range.separate_lanes;
    pass.phases = range.in_phases ? 4 : 1;
    range.engine == Engine::compute ? gl::run_compute(driver_, pass) : fragment_engine_.run(pass);
}

void Launcher::run(gl::Pass pass, const EachTile& range) {
    pass.texels = range.count;
    run(pass, EachTexel{range.engine});
    for (const Dispatch& untiling : range.untiling) launch(untiling, nullptr);
}

void Launcher::run(const gl::Pass& pass, const WorkGroups& range) {
    gl::run_groups(driver_, pass, range.count, range.is_atomic);
}

void Launcher::run(const gl::Pass& pass, const Points& range) {
    fragment_engine_.run_points(pass, range.count);
}

void Launcher::run(const gl::Pass& /*pass*/, const HostPixels& range) {
    range.texture->bind_for_drawing(range.width, range.height);
    fragment_engine_.draw_quad();
    driver_.check_errors("copying to a texture");
}

void Launcher::run(gl::Pass pass, const RunOfTexels& range) {
    pass.first = range.first;
    pass.origin = range.origin;
    pass.texels = range.count;
    run(pass, EachTexel{range.engine});
}

std::array<GLint, 4> layout_uniform(const ArrayData& array) {
    const gl::Layout& layout = array.texture->layout();
    const std::size_t last_texel = std::max<std::size_t>(array.texels(), 1) - 1;
    const GLint height = layout.layered() ? std::countr_zero(layout.height)
                                          : std::bit_cast<GLint>(1 / static_cast<float>(layout.height));
    return {static_cast<GLint>(array.shape.size()), static_cast<GLint>(last_texel),
            std::countr_zero(layout.width), height};
}

}  // namespace fragpu::detail
