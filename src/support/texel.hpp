// How elements are packed into texels. The generator and the storage both rest on this.
#pragma once

#include <bit>
#include <cstddef>

#include <fragpu/element.hpp>

#include "support/rounding.hpp"

namespace fragpu {

enum class TexelFormat { rgba32f, rgba32i, rgba32ui, rgba8ui, rgba16ui };

constexpr TexelFormat texel_format(ElementType type) {
    switch (type) {
        using enum ElementType;
        case float32:
        case vec2:
        case vec4:
        case complex64: return TexelFormat::rgba32f;
        case int32: return TexelFormat::rgba32i;
        case uint8:
        case int8:
        case rgba8: return TexelFormat::rgba8ui;
        case int16:
        case uint16:
        case float16: return TexelFormat::rgba16ui;
        default: return TexelFormat::rgba32ui;
    }
}

constexpr std::size_t texel_bytes(TexelFormat format) {
    return format == TexelFormat::rgba8ui ? 4 : format == TexelFormat::rgba16ui ? 8 : 16;
}

/// How many elements share a texel: 1, 2 or 4.
constexpr int lanes_of(ElementType type) {
    return static_cast<int>(texel_bytes(texel_format(type)) / detail::size_in_bytes(type));
}

constexpr int lane_bits(ElementType type) { return std::countr_zero(static_cast<unsigned>(lanes_of(type))); }

constexpr std::size_t texels_for(ElementType type, std::size_t elements) {
    return divide_up(elements, static_cast<std::size_t>(lanes_of(type)));
}

}  // namespace fragpu
