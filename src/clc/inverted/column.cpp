#include "clc/inverted/column.hpp"

#include <functional>
#include <string>

#include "compiler/glsl/runtime.hpp"
#include "gl/vertices.hpp"
#include "runtime_shaders.hpp"
#include "support/text.hpp"

namespace fragpu::clc::inverted {
namespace {

ShaderText column_text(const compiler::Target& target, ElementType type, bool from_layers, bool to_layers) {
    const std::string start =
        concat(preamble(target.plain()), "#define Texel ", compiler::texel_type(type), '\n');
    return {
        concat(start, "#define instance_size ", gl::Vertices::count, "\n#define has_layers ", int{to_layers},
               "\nuniform highp ", compiler::sampler_type(type, from_layers), " source;\n",
               runtime::shader_file("fetch.glsl"), runtime::shader_file("column_points.glsl")),
        concat(start, runtime::shader_file("column_fragments.glsl")),
        {{{"source", "source_layout"}}, {{"column", {Scalar::int32, 2}}}}};
}

}  // namespace

void copy_to_column(detail::Device& device, const detail::ArrayData& values, const detail::ArrayData& array,
                    std::size_t first, std::size_t pitch) {
    const bool from_layers = values.texture->layout().layered();
    const bool to_layers = array.texture->layout().layered();
    const auto text = [&] {
        return column_text(device.libraries().target(), values.type, from_layers, to_layers);
    };
    const std::string key =
        concat("column ", int{from_layers}, int{to_layers}, static_cast<int>(values.type));
    device.submit({.shader = device.shaders().get(key, std::cref(text)),
                   .inputs = {values},
                   .targets = {array},
                   .uniforms = {detail::UniformValue{static_cast<double>(first), static_cast<double>(pitch)}},
                   .range = detail::Points{values.texels()}});
}

}  // namespace fragpu::clc::inverted
