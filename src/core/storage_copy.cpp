#include "core/storage_copy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "compiler/glsl/runtime.hpp"
#include "core/device.hpp"
#include "core/launcher.hpp"
#include "gl/compute_engine.hpp"
#include "gl/shader.hpp"
#include "gl/storage_transfer.hpp"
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
    gl::use_program(driver, shader->program);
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

/// NVIDIA's own copy of 128 MiB takes twenty times as long as a shader's.
bool copies_by_shader(const Device& device, std::size_t bytes) {
    constexpr std::size_t worth_a_shader = std::size_t{1} << 20U;
    return device.engine() == Engine::compute && bytes >= worth_a_shader;
}

/// The whole words of a range, and how many bytes lie before and after them.
struct WholeWords {
    static constexpr std::size_t word = sizeof(std::uint32_t);

    WholeWords(std::size_t offset, std::size_t size)
        : head(round_up(offset, word) - offset),
          tail((size - head) % word),
          first((offset + head) / word),
          count((size - head) / word) {}

    std::size_t head, tail, first, count;
};

/// The source starts again after `period` words, which is a power of two.
void copy_words(Device& device, const gl::StorageBuffer& from, std::size_t from_offset, std::size_t period,
                const gl::StorageBuffer& to, const WholeWords& words) {
    constexpr std::size_t word = WholeWords::word, invocations = 128;
    const auto text = [&] {
        return ShaderText{"",
                          concat(preamble(device.libraries().target(), true), "layout(local_size_x = ",
                                 invocations, ") in;\n", runtime::shader_file("copy_storage.glsl")),
                          {.values = {{"run", {Scalar::uint32, 2}}, {"source", {Scalar::uint32, 3}}}}};
    };
    const std::shared_ptr<Shader> shader = device.shaders().get("copy storage", std::cref(text));
    gl::Driver& driver = device.driver();
    const auto narrow = [](std::size_t number) { return static_cast<GLuint>(number); };
    gl::use_program(driver, shader->program);
    driver.gl.Uniform2ui(shader->values[0].location, narrow(words.first), narrow(words.count));
    driver.gl.Uniform3ui(shader->values[1].location, narrow(from_offset / word),
                         narrow(from_offset % word * 8), narrow(period - 1));
    const std::array uses{
        gl::BufferUse{&from, round_up(from_offset, word) + std::min(period, words.count) * word, false},
        gl::BufferUse{&to, (words.first + words.count) * word, true}};
    gl::bind_buffers(driver, uses);
    gl::run_grid(driver, shader->draw.draw, {divide_up(words.count, 4 * invocations), 1, 1}, SIZE_MAX);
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

void copy_in_storage(Device& device, const gl::StorageBuffer& from, std::size_t from_offset,
                     const gl::StorageBuffer& to, std::size_t to_offset, std::size_t size) {
    const auto copy_by_driver = [&](std::size_t first, std::size_t count) {
        if (count > 0) gl::copy(device.driver(), from, from_offset + first, to, to_offset + first, count);
    };
    if (!copies_by_shader(device, size)) return copy_by_driver(0, size);
    const WholeWords words(to_offset, size);
    copy_by_driver(0, words.head);
    copy_by_driver(size - words.tail, words.tail);
    copy_words(device, from, from_offset + words.head, std::bit_ceil(words.count), to, words);
}

/// The driver fills the start, which the shader repeats, and the bytes of a last part of a word.
void fill_in_storage(Device& device, const gl::StorageBuffer& buffer, std::size_t offset, std::size_t size,
                     std::span<const std::byte> pattern) {
    constexpr std::size_t period = 4096;
    if (!copies_by_shader(device, size)) return gl::fill(device.driver(), buffer, offset, size, pattern);
    const WholeWords words(offset + period, size - period);
    gl::fill(device.driver(), buffer, offset, words.head + period, pattern);
    if (words.tail > 0) gl::fill(device.driver(), buffer, offset + size - words.tail, words.tail, pattern);
    copy_words(device, buffer, offset + words.head, period / WholeWords::word, buffer, words);
}

}  // namespace fragpu::detail
