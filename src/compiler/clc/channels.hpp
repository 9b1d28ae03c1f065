// How the plans see an array of any type as its bytes.
#pragma once

#include <cstdint>

#include <fragpu/element.hpp>

#include "support/texel.hpp"

namespace fragpu::compiler::clc {

/// The bytes in one channel of a texel.
constexpr std::int64_t channel_bytes(TexelFormat format) {
    return static_cast<std::int64_t>(texel_bytes(format)) / 4;
}

/// The element type of that size and format, whose reads and results keep every bit.
constexpr ElementType element_type(TexelFormat format, std::int64_t bytes) {
    using enum ElementType;
    switch (format) {
        case TexelFormat::rgba32f: return bytes == 16 ? vec4 : bytes == 8 ? vec2 : float32;
        case TexelFormat::rgba32ui: return bytes == 16 ? complex128 : bytes == 8 ? uint64 : uint32;
        case TexelFormat::rgba32i: return int32;
        case TexelFormat::rgba16ui: return uint16;
        default: return uint8;
    }
}

/// The greatest size that has such a type. Each power of two from a channel's up to it has one.
constexpr std::int64_t widest_element(TexelFormat format) {
    return format == TexelFormat::rgba32f || format == TexelFormat::rgba32ui ? 16 : channel_bytes(format);
}

}  // namespace fragpu::compiler::clc
