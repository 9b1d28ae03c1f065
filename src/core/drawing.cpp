// Copies between arrays and a host's own textures and buffers.
#include <fragpu/opengl.hpp>

#include "core/array.hpp"
#include "core/texture_copy.hpp"
#include "gl/host_objects.hpp"
#include "gl/transfer.hpp"
#include "runtime_shaders.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

void require_adopted(const Device& device, std::string_view call) {
    if (!device.is_adopted())
        fail(Errc::unsupported, call, "() needs a GPU from GPU::adopt(): only that sees your GL objects");
}

/// One axis is one row.
Shape as_image(const Shape& shape) {
    if (shape.rank() > 2)
        fail(Errc::shape_mismatch, "a texture has rows and columns, but the shape is ", to_string(shape));
    return shape.rank() == 2 ? shape : Shape(1, shape[0]);
}

void check_fit(const gl::HostTexture& texture, GLuint name, ElementType type, const Shape& image) {
    const TexelFormat format = texel_format(type);
    const bool fits = format == TexelFormat::rgba8ui ? texture.pixel() != ElementType::int32
                                                     : format == texel_format(texture.pixel());
    const bool is_pixel = type < ElementType::float64 || type == ElementType::complex64;
    if (!fits || !is_pixel) {
        fail(Errc::type_mismatch, "texture ", name, " has ", to_string(texture.pixel()),
             " channels, which do not fit an array of ", to_string(type));
    }
    if (!texture.holds(image[1], image[0]))
        fail(Errc::shape_mismatch, "texture ", name, " is smaller than shape ", to_string(image));
}

std::shared_ptr<Shader> shader_to_texture(Device& device, const ArrayData& array, ElementType pixel) {
    const bool layered = array.texture->layout().layered();
    return device.shaders().get(concat(to_string(array.type), " to ", to_string(pixel), int{layered}), [&] {
        return text_to_texture(device.libraries().target(), array.type, layered, pixel);
    });
}

std::shared_ptr<Shader> shader_from_texture(Device& device, ElementType type, ElementType pixel) {
    return device.shaders().get(concat(to_string(type), " from ", to_string(pixel)),
                                [&] { return text_from_texture(device.libraries().target(), type, pixel); });
}

/// The same bytes as 32-bit words, for a driver that cannot read small integers.
GPUMemory<std::uint32_t> as_words(const ArrayState& array) {
    const bool has_bytes = texel_format(array.data.type) == TexelFormat::rgba8ui;
    const ArrayData parts{has_bytes ? ElementType::uint8 : ElementType::uint16, 4 * array.data.texels(),
                          array.data.texture};
    const GPUProgram pack = Access::wrap<GPU>(array.device)
                                .program(concat(to_string(parts.type), " parts[], const int bits"),
                                         runtime::shader_file("pack_words.glsl"));
    Array shared = make_array(array.device, parts);
    Args args = {{"bits", has_bytes ? 8 : 16}};
    has_bytes ? args.set("parts", Access::wrap<GPUMemory<std::uint8_t>>(std::move(shared)))
              : args.set("parts", Access::wrap<GPUMemory<std::uint16_t>>(std::move(shared)));
    return pack.exec<std::uint32_t>(parts.bytes() / 4, args);
}

}  // namespace

void copy_to_texture(const Array& array, unsigned texture) try {
    const auto& [device, data, snapshot] = require(array, "copy_to_texture");
    const Device::Call call(*device);
    require_adopted(*device, "copy_to_texture");
    device->failures().refuse_unless_sound(data.texture->verdicts);
    const ArrayData image{data.type, as_image(data.shape), data.texture};
    const gl::HostTexture target(device->driver(), texture);
    check_fit(target, texture, data.type, image.shape);

    device->submit({.shader = shader_to_texture(*device, image, target.pixel()),
                    .inputs = {image},
                    .range = HostPixels{&target, image.shape[1], image.shape[0]}});
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array from_texture(const GPU& gpu, ElementType type, unsigned texture, const Shape& shape) try {
    const std::shared_ptr<Device>& device = Access::device(gpu);
    const Device::Call call(*device);
    require_adopted(*device, "from_texture");
    const Shape image = as_image(shape);
    gl::HostTexture source(device->driver(), texture);
    check_fit(source, texture, type, image);

    ArrayData data = allocate(*device, type, image);
    device->submit({.shader = shader_from_texture(*device, type, source.pixel()),
                    .targets = {data},
                    .host_input = &source});
    data.shape = shape;
    return make_array(device, std::move(data));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

void copy_to_buffer(const Array& array, unsigned buffer, std::size_t offset) try {
    const ArrayState& state = require(array, "copy_to_buffer");
    const auto& [device, data, snapshot] = state;
    const Device::Call call(*device);
    require_adopted(*device, "copy_to_buffer");
    device->failures().refuse_unless_sound(data.texture->verdicts);
    gl::Driver& driver = device->driver();
    if (offset % 4 != 0)
        fail(Errc::bad_argument, "the offset into a buffer is a multiple of 4 bytes, not ", offset);
    const std::size_t size = gl::host_buffer_size(driver, buffer);
    if (offset > size || data.bytes() > size - offset) {
        fail(Errc::out_of_range, "cannot write ", data.bytes(), " bytes at offset ", offset, " of buffer ",
             buffer, ", which has ", size);
    }
    if (gl::reads_directly(driver, texel_format(data.type)))
        return gl::copy_to_host_buffer(driver, *data.texture, data.bytes(), buffer, offset);
    const GPUMemory<std::uint32_t> words = as_words(state);
    gl::copy_to_host_buffer(driver, *Access::array(words).state()->data.texture, data.bytes(), buffer,
                            offset);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
