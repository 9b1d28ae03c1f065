#include "core/storage_copy.hpp"

#include <functional>
#include <span>
#include <string>

#include "compiler/glsl/runtime.hpp"
#include "core/device.hpp"
#include "core/launcher.hpp"
#include "gl/compute_engine.hpp"
#include "gl/transfer.hpp"
#include "runtime_shaders.hpp"
#include "support/rounding.hpp"
#include "support/text.hpp"

namespace fragpu::detail {
namespace {

constexpr std::size_t texels_of_a_mover = 256;  // One work-group.

/// llvmpipe copies through a pixel buffer with memcpy, and has no shader to compile. On a GPU a shader is
/// quicker.
bool moves_as_pixels(const gl::Driver& driver) { return driver.capabilities.info.software; }

ShaderText moving_text(const compiler::Target& target, ElementType type, bool layered, bool to_storage) {
    const TexelFormat format = texel_format(type);
    std::string text = preamble(target, true);
    append(text, "#define to_storage ", int{to_storage}, "\n#define is_layered ", int{layered},
           "\n#define is_float ", int{format == TexelFormat::rgba32f}, "\n#define texel_bytes ",
           texel_bytes(format), "\n#define texel_type ", compiler::texel_type(type),
           "\nlayout(local_size_x = ", texels_of_a_mover, ") in;\n", runtime::shader_file("fetch.glsl"),
           to_storage ? concat("uniform highp ", compiler::sampler_type(type, layered), " source;\n")
                      : compiler::image_output(type, 0, "result", layered),
           runtime::shader_file("move.glsl"));
    return {"", text, {{{"source", "array", "run"}}, {}}};
}

void move_by_shader(Device& device, const ArrayData& array, const gl::StorageBuffer& buffer, bool to_storage,
                    std::size_t first, std::size_t count) {
    const bool layered = array.texture->layout().layered();
    const auto text = [&] {
        return moving_text(device.libraries().target(), array.type, layered, to_storage);
    };
    const std::shared_ptr<Shader> shader = device.shaders().get(
        concat("move ", int{to_storage}, int{layered}, static_cast<int>(texel_format(array.type))),
        std::cref(text));
    gl::Driver& driver = device.driver();
    driver.gl.UseProgram(shader->program.name());
    driver.gl.Uniform4iv(shader->inputs[0].layout, 1, layout_uniform(array).data());
    driver.gl.Uniform2i(shader->inputs[0].extents, static_cast<GLint>(first), static_cast<GLint>(count));
    const gl::Texture* const texture = array.texture.get();
    if (to_storage) {
        driver.select_texture_unit(0);
        texture->bind(driver.gl);
    }
    const gl::BufferUse use{&buffer, array.texels() * texel_bytes(texel_format(array.type)), to_storage};
    gl::bind_buffers(driver, {&use, 1});
    gl::run_groups(driver, {.targets = std::span(&texture, to_storage ? 0 : 1), .uniforms = shader->draw},
                   divide_up(count, texels_of_a_mover), false);
}

}  // namespace

void copy_to_storage(Device& device, const ArrayData& array, const gl::StorageBuffer& buffer) {
    if (array.texels() == 0) return;
    gl::Driver& driver = device.driver();
    if (!moves_as_pixels(driver) || !gl::reads_directly(driver, texel_format(array.type)))
        return move_by_shader(device, array, buffer, true, 0, array.texels());
    gl::download_to_buffer(driver, *array.texture, 0, array.texels(), buffer.name_for_transfer(driver), 0);
}

void copy_from_storage(Device& device, const gl::StorageBuffer& buffer, const ArrayData& array,
                       std::size_t first, std::size_t count) {
    gl::Driver& driver = device.driver();
    if (!moves_as_pixels(driver)) return move_by_shader(device, array, buffer, false, first, count);
    gl::upload_from_buffer(driver, buffer.name_for_transfer(driver), *array.texture, first, count);
}

}  // namespace fragpu::detail
