#include "compiler/glsl/runtime.hpp"

#include <array>

#include "runtime_shaders.hpp"
#include "support/shader_text.hpp"
#include "support/texel.hpp"
#include "support/text.hpp"
#include "support/work_group.hpp"

namespace fragpu::compiler {
namespace {

/// "", "i" or "u".
std::string_view prefix_of(ElementType type) {
    const std::string_view texel = texel_type(type);
    return texel.substr(0, texel.size() - 4);
}

}  // namespace

std::string preamble(const Target& target, bool compute) {
    return concat(
        "#version ", target.es && compute ? 310 : target.version, target.es ? " es\n" : " core\n",
        target.doubles && target.version < 400 ? "#extension GL_ARB_gpu_shader_fp64 : require\n" : "",
        "precision highp float;\nprecision highp int;\n",
        target.sampled_fetches ? "#define fragpu_sampled_fetches\n" : "",
        target.uniforms_as_inputs ? "#define fragpu_uniforms_as_inputs\n" : "");
}

std::string texel_runtime(Uniforms& uniforms, bool compute, int sharers) {
    std::string text = uniforms.declare("ivec4", uniform_names::layout);
    text += uniforms.declare("ivec4", uniform_names::extents);
    text += uniforms.declare("ivec3", uniform_names::draw);
    if (compute) {
        const WorkGroup group(sharers);
        append(text, "layout(local_size_x = ", group.width, ", local_size_y = ", group.height, ") in;\n",
               "const int fragpu_sharers = ", sharers, ";\n");
    }
    for (const char* file :
         {compute ? "compute.glsl" : "fragment.glsl", "own_texel.glsl", "fetch.glsl", "fetch_own.glsl"})
        append(text, '\n', runtime::shader_file(file));
    return text;
}

std::string vertex_shader(const Target& target, const Uniforms& uniforms) {
    return concat(preamble(target), runtime::shader_file("quad.glsl"), uniforms.vertex_code());
}

std::string_view texel_type(ElementType type) {
    const TexelFormat format = texel_format(type);
    return format == TexelFormat::rgba32f ? "vec4" : format == TexelFormat::rgba32i ? "ivec4" : "uvec4";
}

std::string_view format_name(ElementType type) {
    constexpr std::array<std::string_view, 5> formats = {"rgba32f", "rgba32i", "rgba32ui", "rgba8ui",
                                                         "rgba16ui"};
    return formats[static_cast<std::size_t>(texel_format(type))];
}

std::string sampler_type(ElementType type, bool layered) {
    return concat(prefix_of(type), "sampler2D", layered ? "Array" : "");
}

std::string fragment_output(ElementType type, std::size_t target, std::string_view name) {
    return concat("layout(location = ", target, ") out ", texel_type(type), ' ', name, ";\n");
}

std::string image_output(ElementType type, std::size_t target, std::string_view name, bool layered) {
    return concat("layout(binding = ", target, ", ", format_name(type), ") writeonly uniform highp ",
                  prefix_of(type), layered ? "image2DArray " : "image2D ", name, ";\n");
}

}  // namespace fragpu::compiler
