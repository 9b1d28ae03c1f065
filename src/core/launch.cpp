#include "core/launch.hpp"

#include <algorithm>
#include <bit>

#include "gl/compute_engine.hpp"
#include "gl/shader.hpp"
#include "gl/transfer.hpp"

namespace fragpu::detail {

using kernel::Parameter;
using kernel::Variant;

/// Results that one pass can write together, and the shader that does.
struct Launcher::Group {
    std::vector<Variant::Target> targets;
    std::shared_ptr<Shader> shader;
};

namespace {

/// All of a run's variant but its targets.
Variant variant_for(const Run& run, const kernel::Method& method) {
    const kernel::Kernel& kernel = run.kernel->kernel();
    const Shape& shape = run.outputs[0].shape;
    Variant variant = base_variant(kernel, method, shape);
    for (std::size_t at = 0; at < run.arguments.size(); ++at) {
        const Parameter& parameter = kernel.parameters[at];
        const Bound& bound = run.arguments[at];
        Variant::Argument& argument = variant.arguments[at];
        if (parameter.is_array()) {
            argument.layered = bound.array.texture->layout().layered();
            argument.matches = kernel.has_near_reads(at) && matches_result(kernel, bound.array.shape, shape);
        } else if (parameter.kind == Parameter::Kind::constant) {
            argument.constant = constant_text(parameter, bound.components());
        }
    }
    return variant;
}

}  // namespace

std::vector<ArrayData> Launcher::launch(const Run& run, const kernel::Method& method,
                                        const NewTexture& new_texture) {
    Variant variant = variant_for(run, method);
    std::vector<Group> groups = group_results(run, method);
    for (Group& group : groups) {
        variant.targets = group.targets;
        group.shader = run.kernel->shader(variant);
    }
    if (run.outputs[0].shape.size() == 0) return {};

    std::vector<ArrayData> flags;
    for (std::size_t at = 0; method.canary && at < groups.size(); ++at) {
        const std::size_t texels = run.outputs[groups[at].targets[0].result].texels();
        flags.push_back({ElementType::rgba8, texels, new_texture(TexelFormat::rgba8ui, texels)});
        if (method.compute)
            gl::clear(driver_, *flags.back().texture);  // It stores only the flags that are set.
    }

    std::vector<const gl::Texture*> targets;
    for (std::size_t at = 0; at < groups.size(); ++at) {
        const Shader& shader = *groups[at].shader;
        const ArrayData& first = run.outputs[groups[at].targets[0].result];
        targets.clear();
        for (const Variant::Target& target : groups[at].targets)
            targets.push_back(run.outputs[target.result].texture.get());
        if (method.canary) targets.push_back(flags[at].texture.get());

        driver_.gl.UseProgram(shader.program.name());
        set_arguments(shader, run);
        describe_array(driver_.gl, shader.result, first);
        const gl::Pass pass{.targets = targets,
                            .texels = first.texels(),
                            .uniforms = shader.draw,
                            .has_loops = run.kernel->kernel().has_loops,
                            .separate_lanes = variant.one_lane ? lanes_of(first.type) : 1,
                            .phases = method.phases ? 4 : 1};
        method.compute ? gl::run_compute(driver_, pass) : fragment_engine_.run(pass);
    }
    return flags;
}

std::size_t Launcher::max_results(const kernel::Method& method) const {
    const gl::Capabilities& capabilities = driver_.capabilities;
    return (method.compute ? capabilities.max_images : capabilities.max_targets) - (method.canary ? 1 : 0);
}

std::vector<Launcher::Group> Launcher::group_results(const Run& run, const kernel::Method& method) const {
    std::vector<Group> groups;
    for (std::size_t result = 0; result < run.outputs.size(); ++result) {
        const ElementType type = run.outputs[result].type;
        auto group = std::ranges::find_if(groups, [&](const Group& each) {
            return lanes_of(each.targets[0].type) == lanes_of(type) &&
                   each.targets.size() < max_results(method);
        });
        if (group == groups.end()) group = groups.emplace(groups.end());
        group->targets.push_back({result, type});
    }
    return groups;
}

void Launcher::set_arguments(const Shader& shader, const Run& run) const {
    GLuint unit = 0;
    for (std::size_t at = 0; at < run.arguments.size(); ++at) {
        const Shader::Locations& locations = shader.parameters[at];
        const Bound& argument = run.arguments[at];
        if (argument.array.texture) {
            driver_.select_texture_unit(unit++);
            argument.array.texture->bind(driver_.gl);
            describe_array(driver_.gl, locations, argument.array);
        } else if (locations.value >= 0) {
            gl::set_uniform(driver_.gl, locations.value, run.kernel->kernel().parameters[at].value_type,
                            argument.components());
        }
    }
}

void describe_array(const gl::Functions& gl, const Shader::Locations& locations, const ArrayData& array) {
    if (locations.layout >= 0) {
        const gl::Layout& layout = array.texture->layout();
        const std::size_t last_texel = std::max<std::size_t>(array.texels(), 1) - 1;
        const GLint height = layout.layered() ? std::countr_zero(layout.height)
                                              : std::bit_cast<GLint>(1 / static_cast<float>(layout.height));
        gl.Uniform4i(locations.layout, static_cast<GLint>(array.shape.size()), static_cast<GLint>(last_texel),
                     std::countr_zero(layout.width), height);
    }
    if (locations.extents >= 0) {
        const auto extent = [&shape = array.shape](std::size_t axis) {
            return axis < shape.rank() ? static_cast<GLint>(shape[axis]) : 1;
        };
        gl.Uniform4i(locations.extents, extent(0), extent(1), extent(2), extent(3));
    }
}

}  // namespace fragpu::detail
