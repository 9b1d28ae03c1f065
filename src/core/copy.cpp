#include "core/copy.hpp"

#include <cstdint>
#include <functional>

#include "compiler/glsl/runtime.hpp"
#include "gl/transfer.hpp"
#include "runtime_shaders.hpp"
#include "support/text.hpp"

namespace fragpu::detail {
namespace {

/// Where in its source a copy starts.
enum class Start : std::uint8_t { first_texel, any_texel, any_byte };

ShaderText copying_text(const compiler::Target& target, bool compute, ElementType type, bool layered,
                        Start start) {
    compiler::Uniforms uniforms(target, compute);
    std::string text = concat(preamble(target, compute), "#define is_compute ", int{compute}, '\n',
                              texel_runtime(uniforms, compute));
    text += uniforms.declare("ivec4", "source_layout");
    if (start != Start::first_texel) text += uniforms.declare("ivec4", "window");
    append(text, "#define first_texel ", start == Start::first_texel ? "0" : "window.x", '\n');
    append(text, "uniform highp ", compiler::sampler_type(type, layered), " source;\n",
           compute ? compiler::image_output(type, 0, "result") : compiler::fragment_output(type, 0, "result"),
           runtime::shader_file(start == Start::any_byte ? "copy_bytes.glsl" : "copy.glsl"),
           compute ? uniforms.compute_main() : "");
    return {compute ? "" : vertex_shader(target, uniforms),
            text,
            {{{"source", "source_layout"}}, {{"window", {Scalar::int32, 4}}}}};
}

/// The textures can have any layouts.
std::shared_ptr<Shader> copying_shader(Device& device, const ArrayData& source,
                                       Start start = Start::first_texel) {
    const bool compute = device.engine() == Engine::compute;
    const bool layered = source.texture->layout().layered();
    const auto text = [&] {
        return copying_text(device.libraries().target(), compute, source.type, layered, start);
    };
    return device.shaders().get(
        concat("copy ", int{compute}, int{layered}, static_cast<int>(start), static_cast<int>(source.type)),
        std::cref(text));
}

/// See shaders/runtime/copy_bytes.glsl.
void copy_window(Device& device, const ArrayData& source, std::size_t first_byte, std::size_t mask,
                 const ArrayData& array, std::size_t first, std::size_t count) {
    const std::size_t texel = first_byte / 16, skipped = first_byte % 16;
    device.submit({.shader = copying_shader(device, source, Start::any_byte),
                   .inputs = {source},
                   .targets = {array},
                   .uniforms = {{static_cast<double>(texel), static_cast<double>(skipped),
                                 static_cast<double>(mask), static_cast<double>(count)}},
                   .range = RunOfTexels{device.engine(), first, count, first}});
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
                   .range = RunOfTexels{device.engine(), first, values.texels(), first}});
}

void copy_from_run(Device& device, const ArrayData& array, std::size_t first, const ArrayData& values) {
    device.submit({.shader = copying_shader(device, array, Start::any_texel),
                   .inputs = {array},
                   .targets = {values},
                   .uniforms = {{static_cast<double>(first), 0, 0, 0}},
                   .range = EachTexel{device.engine()}});
}

void copy_bytes_to_run(Device& device, const ArrayData& source, std::size_t first_byte,
                       const ArrayData& array, std::size_t first, std::size_t count) {
    copy_window(device, source, first_byte, INT32_MAX, array, first, count);
}

void repeat_in_run(Device& device, const ArrayData& period, const ArrayData& array, std::size_t first,
                   std::size_t count) {
    copy_window(device, period, 0, period.texels() - 1, array, first, count);
}

}  // namespace fragpu::detail
