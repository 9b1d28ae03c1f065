#include "core/texture_copy.hpp"

#include "compiler/glsl/runtime.hpp"
#include "runtime_shaders.hpp"
#include "support/texel.hpp"
#include "support/text.hpp"

namespace fragpu::detail {
namespace {

using compiler::sampler_type;
using compiler::texel_type;

ShaderText copy_text(const compiler::Target& target, ElementType array, std::string_view sampler,
                     std::string_view output, std::string_view conversion, std::string_view file) {
    compiler::Uniforms uniforms;
    std::string text = preamble(target.plain()) + texel_runtime(uniforms, false);
    append(text, runtime::shader_file("elements.glsl"), "#define fragpu_array_texel ", texel_type(array),
           "\nconst int fragpu_lanes = ", lanes_of(array), ";\nuniform highp ", sampler,
           " fragpu_source;\nout ", output, " fragpu_output;\n", conversion, '\n',
           runtime::shader_file(file));
    return {vertex_shader(target.plain(), uniforms), std::move(text)};
}

bool scales(ElementType array, ElementType pixel) {
    return texel_format(array) == TexelFormat::rgba8ui && pixel == ElementType::float32;
}

}  // namespace

ShaderText text_to_texture(const compiler::Target& target, ElementType array, bool layered,
                           ElementType pixel) {
    const std::string_view texel = texel_type(array);
    const std::string_view one = scales(array, pixel) ? "255" : "1";
    const int lanes = lanes_of(array);
    std::string value = "texel";
    if (lanes > 1)
        value =
            concat(texel, lanes == 2 ? "(fragpu_half(texel, lane), 0, " : "(texel[lane], 0, 0, ", one, ')');
    if (scales(array, pixel)) value = concat("fragpu_from_rgba8(", value, ')');
    ShaderText text = copy_text(
        target, array, sampler_type(array, layered), texel_type(pixel),
        concat(texel_type(pixel), " fragpu_convert(", texel, " texel, int lane) { return ", value, "; }"),
        "to_texture.glsl");
    text.bindings.inputs = {{"fragpu_source", "fragpu_layout", "fragpu_extents"}};
    return text;
}

ShaderText text_from_texture(const compiler::Target& target, ElementType array, ElementType pixel) {
    std::string_view value = "pixel";
    if (texel_format(array) == TexelFormat::rgba8ui)
        value = scales(array, pixel) ? "fragpu_to_rgba8(pixel)" : "pixel & 255u";
    return copy_text(
        target, array, sampler_type(pixel, false), texel_type(array),
        concat(texel_type(array), " fragpu_convert(", texel_type(pixel), " pixel) { return ", value, "; }"),
        "from_texture.glsl");
}

}  // namespace fragpu::detail
