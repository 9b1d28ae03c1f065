// Copies between arrays and your own GL objects, on the device. The GPU must be from GPU::adopt().
//
// A texture is a GL_TEXTURE_2D with a colour-renderable format. An array of shape {rows, cols} stands for
// the pixels from (0, 0) to (cols - 1, rows - 1) of its level 0, so row 0 is row 0; one axis is one row.
// An element is a pixel's first channels:
//
//     float, vec2, vec4   a float or normalised texture
//     int, uint           a signed or an unsigned integer texture
//     uint8, rgba8        a float or normalised texture, as 0 to 1; or an unsigned integer one
#pragma once

#include <cstddef>

#include <fragpu/expression.hpp>
#include <fragpu/gpu.hpp>
#include <fragpu/memory.hpp>

namespace fragpu {

namespace detail {
void copy_to_texture(const Array& array, unsigned texture);
void copy_to_buffer(const Array& array, unsigned buffer, std::size_t offset);
Array from_texture(const GPU& gpu, ElementType type, unsigned texture, const Shape& shape);
}  // namespace detail

/// Channels that the element lacks become 0, and alpha 1.
/// Throws Errc::shape_mismatch if the texture is too small, and Errc::type_mismatch if it is another kind.
template <Element T>
void copy_to_texture(const GPUMemory<T>& array, unsigned texture) {
    detail::copy_to_texture(detail::Access::array(array), texture);
}

template <Element T>
void copy_to_texture(const Expression<T>& expression, unsigned texture) {
    copy_to_texture(expression.eval(), texture);
}

/// Writes the bytes that read() would give, from `offset` bytes on, which is a multiple of 4.
/// Throws Errc::out_of_range if the buffer is too small.
template <Element T>
void copy_to_buffer(const GPUMemory<T>& array, unsigned buffer, std::size_t offset = 0) {
    detail::copy_to_buffer(detail::Access::array(array), buffer, offset);
}

template <Element T>
void copy_to_buffer(const Expression<T>& expression, unsigned buffer, std::size_t offset = 0) {
    copy_to_buffer(expression.eval(), buffer, offset);
}

/// A new array with the pixels as a shader would fetch them. Throws as copy_to_texture() does.
template <Element T>
[[nodiscard]] GPUMemory<T> from_texture(const GPU& gpu, unsigned texture, const Shape& shape) {
    return detail::Access::wrap<GPUMemory<T>>(
        detail::from_texture(gpu, element_traits<T>::type, texture, shape));
}

}  // namespace fragpu
