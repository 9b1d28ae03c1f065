#include "kernel/texture_copy.hpp"

#include "kernel/accessors.hpp"
#include "runtime_shaders.hpp"

namespace fragpu::kernel {
namespace {

Shaders copy_shaders(const Dialect& dialect, ElementType array, std::string_view sampler,
                     std::string_view output, std::string_view conversion, std::string_view file) {
    Shaders shaders{plain_vertex_shader(dialect), {}};
    Uniforms uniforms;
    write_runtime(shaders.main, {dialect.es, dialect.version}, Variant(), uniforms);
    shaders.main.line("#define fragpu_array_texel ", texel_type(array));
    shaders.main.line("const int fragpu_lanes = ", lanes_of(array), ';');
    shaders.main.line("uniform highp ", sampler, " fragpu_source;\nout ", output, " fragpu_output;");
    shaders.main.line(conversion, '\n', shader_file(file));
    return shaders;
}

bool scales(ElementType array, ElementType pixel) {
    return texel_format(array) == TexelFormat::rgba8ui && pixel == ElementType::float32;
}

}  // namespace

Shaders copy_to_texture_shaders(const Dialect& dialect, ElementType array, bool layered, ElementType pixel) {
    const std::string_view texel = texel_type(array);
    const std::string_view one = scales(array, pixel) ? "255" : "1";
    const int lanes = lanes_of(array);
    std::string value = "texel";
    if (lanes > 1)
        value =
            concat(texel, lanes == 2 ? "(fragpu_half(texel, lane), 0, " : "(texel[lane], 0, 0, ", one, ')');
    if (scales(array, pixel)) value = concat("fragpu_from_rgba8(", value, ')');
    return copy_shaders(
        dialect, array, sampler_type(array, layered), texel_type(pixel),
        concat(texel_type(pixel), " fragpu_convert(", texel, " texel, int lane) { return ", value, "; }"),
        "to_texture.glsl");
}

Shaders copy_from_texture_shaders(const Dialect& dialect, ElementType array, ElementType pixel) {
    std::string_view value = "pixel";
    if (texel_format(array) == TexelFormat::rgba8ui)
        value = scales(array, pixel) ? "fragpu_to_rgba8(pixel)" : "pixel & 255u";
    return copy_shaders(
        dialect, array, sampler_type(pixel, false), texel_type(array),
        concat(texel_type(array), " fragpu_convert(", texel_type(pixel), " pixel) { return ", value, "; }"),
        "from_texture.glsl");
}

}  // namespace fragpu::kernel
