#include "core/copy.hpp"

#include "compiler/glsl/runtime.hpp"
#include "core/copy_rows.hpp"
#include "gl/copy_rows.hpp"
#include "runtime_shaders.hpp"
#include "support/text.hpp"

namespace fragpu::detail {
namespace {

ShaderText copying_text(const compiler::Target& target, bool compute, ElementType type, bool layered) {
    compiler::Uniforms uniforms(target, compute);
    std::string text = concat(preamble(target, compute), "#define is_compute ", int{compute}, '\n',
                              texel_runtime(uniforms, compute));
    text += uniforms.declare("ivec4", "source_layout");
    append(text, "uniform highp ", compiler::sampler_type(type, layered), " source;\n",
           compute ? compiler::image_output(type, 0, "result") : compiler::fragment_output(type, 0, "result"),
           runtime::shader_file("copy.glsl"), compute ? uniforms.compute_main() : "");
    return {compute ? "" : vertex_shader(target, uniforms), text, {{{"source", "source_layout"}}, {}}};
}

/// The textures can have any layouts.
void shade_copy(Device& device, const ArrayData& data, const ArrayData& copy) {
    const bool compute = device.engine() == Engine::compute;
    const bool layered = data.texture->layout().layered();
    const auto text = [&] { return copying_text(device.libraries().target(), compute, data.type, layered); };
    device.submit(
        {.shader = device.shaders().get(concat("copy ", to_string(data.type), ' ', int{layered}), text),
         .inputs = {data},
         .targets = {copy},
         .range = EachTexel{device.engine()}});
}

}  // namespace

// llvmpipe blits four times as fast as it shades. On an H200 a blit takes 30 times as long.
ArrayData copy_of(Device& device, const ArrayData& data) {
    Failures::refuse_if_failed(data.texture->verdicts);
    ArrayData copy = allocate(device, data.type, data.shape);
    const bool compute = device.engine() == Engine::compute;
    if (data.texels() == 0 || (device.driver().capabilities.info.software && !compute)) {
        gl::copy(device.driver(), *data.texture, *copy.texture, data.texels());
        inherit(copy.texture->verdicts, data.texture->verdicts);
        return copy;
    }
    shade_copy(device, data, copy);
    return copy;
}

void copy_to_rows(Device& device, const ArrayData& values, const ArrayData& array, std::size_t first_row) {
    const gl::Layout& layout = array.texture->layout();
    const ArrayData rows{
        values.type, values.shape,
        device.pool().texture({layout.format, layout.width, divide_up(values.texels(), layout.width)})};
    shade_copy(device, values, rows);
    gl::copy_to_rows(device.driver(), *rows.texture, *array.texture, rows.texels(), first_row);
    inherit(array.texture->verdicts, values.texture->verdicts);
}

}  // namespace fragpu::detail
