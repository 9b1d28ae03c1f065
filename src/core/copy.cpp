#include "core/copy.hpp"

#include <functional>

#include "compiler/glsl/runtime.hpp"
#include "gl/transfer.hpp"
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
std::shared_ptr<Shader> copying_shader(Device& device, const ArrayData& source) {
    const bool compute = device.engine() == Engine::compute;
    const bool layered = source.texture->layout().layered();
    const auto text = [&] {
        return copying_text(device.libraries().target(), compute, source.type, layered);
    };
    return device.shaders().get(concat("copy ", int{compute}, int{layered}, static_cast<int>(source.type)),
                                std::cref(text));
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
    device.submit({.shader = copying_shader(device, data),
                   .inputs = {data},
                   .targets = {copy},
                   .range = EachTexel{device.engine()}});
    return copy;
}

void copy_to_run(Device& device, const ArrayData& values, const ArrayData& array, std::size_t first) {
    device.submit({.shader = copying_shader(device, values),
                   .inputs = {values},
                   .targets = {array},
                   .range = RunOfTexels{device.engine(), first, values.texels()}});
}

}  // namespace fragpu::detail
