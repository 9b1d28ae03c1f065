#include "core/launch.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "gl/shader.hpp"

namespace fragpu::detail {
namespace {

using kernel::Parameter;
using kernel::Variant;

/// Results that one draw can write together, and the shader that does.
struct Group {
    std::vector<Variant::Target> targets;
    std::shared_ptr<Shader> shader;
};

std::vector<Group> group_results(std::span<ArrayState* const> outputs, std::size_t max_targets) {
    std::vector<Group> groups;
    for (std::size_t result = 0; result < outputs.size(); ++result) {
        const ElementType type = outputs[result]->type;
        auto group = std::ranges::find_if(groups, [&](const Group& each) {
            return lanes_of(each.targets[0].type) == lanes_of(type) && each.targets.size() < max_targets;
        });
        if (group == groups.end()) group = groups.emplace(groups.end());
        group->targets.push_back({result, type});
    }
    return groups;
}

/// All of a run's variant but its targets.
Variant variant_for(const kernel::Kernel& kernel, const Shape& shape, std::span<const Bound> arguments) {
    Variant variant;
    variant.arguments.resize(arguments.size());
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Parameter& parameter = kernel.parameters[at];
        Variant::Argument& argument = variant.arguments[at];
        if (parameter.is_array()) {
            argument.layered = arguments[at].array->texture->layout().layered();
            argument.matches =
                kernel.has_near_reads(at) && matches_result(kernel, arguments[at].shape, shape);
        } else if (parameter.kind == Parameter::Kind::constant) {
            argument.constant = constant_text(parameter, arguments[at].components());
        }
    }
    variant.one_lane = kernel.has_global_variables;
    fit_to_result(variant, kernel, shape);
    return variant;
}

/// Sets the uniforms that shaders/runtime/addressing.glsl describes.
void describe_array(const gl::Functions& gl, const Shader::Locations& locations, const ArrayState& array) {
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

void set_arguments(const gl::Functions& gl, const Shader& shader, const kernel::Kernel& kernel,
                   std::span<const Bound> arguments) {
    GLenum unit = GL_TEXTURE0;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Shader::Locations& locations = shader.parameters[at];
        if (const ArrayState* array = arguments[at].array) {
            gl.ActiveTexture(unit++);
            array->texture->bind(gl);
            describe_array(gl, locations, *array);
        } else if (locations.value >= 0) {
            gl::set_uniform(gl, locations.value, kernel.parameters[at].value_type,
                            arguments[at].components());
        }
    }
}

}  // namespace

void launch(Program& program, std::span<ArrayState* const> outputs, std::span<Bound> arguments) {
    Device& device = program.device();
    const gl::Functions& gl = device.driver().gl;
    const Shape& shape = outputs[0]->shape;

    std::vector<std::unique_ptr<ArrayState>> uploaded;
    for (Bound& argument : arguments) {
        if (!argument.host) continue;
        argument.array =
            uploaded.emplace_back(upload_array(outputs[0]->device, *argument.host, argument.shape)).get();
    }

    Variant variant = variant_for(program.kernel(), shape, arguments);
    std::vector<Group> groups = group_results(outputs, device.driver().capabilities.max_targets);
    for (Group& group : groups) {
        variant.targets = group.targets;
        group.shader = program.shader(variant);
    }
    if (shape.size() == 0) return;

    // An output that is also read, by this run or by anything else, gets a new texture.
    std::vector<std::shared_ptr<gl::Texture>> textures;
    for (const ArrayState* output : outputs) {
        const bool is_read =
            output->is_shared() || std::ranges::find(arguments, output, &Bound::array) != arguments.end();
        textures.push_back(is_read ? output->new_texture() : output->texture);
    }

    std::vector<const gl::Texture*> targets;
    for (const Group& group : groups) {
        const Shader& shader = *group.shader;
        const ArrayState& first = *outputs[group.targets[0].result];
        targets.clear();
        for (const Variant::Target& target : group.targets) targets.push_back(textures[target.result].get());

        gl.UseProgram(shader.program.name());
        set_arguments(gl, shader, program.kernel(), arguments);
        describe_array(gl, shader.result, first);
        device.fragment_engine().run({.targets = targets,
                                      .texels = first.texels(),
                                      .uniforms = shader.draw,
                                      .separate_lanes = variant.one_lane ? lanes_of(first.type) : 1});
    }
    for (std::size_t at = 0; at < outputs.size(); ++at) outputs[at]->texture = std::move(textures[at]);
}

}  // namespace fragpu::detail
