#pragma once

#include <bit>
#include <cstdint>

namespace fragpu::formats {

/// The value of a 16-bit IEEE float.
inline float float_from_half(std::uint16_t bits) {
    const std::uint32_t exponent = bits >> 10U & 0x1fU;
    const std::uint32_t fraction = bits & 0x3ffU;
    const std::uint32_t wide_exponent = exponent == 0x1f ? 0xff : exponent + (127 - 15);
    const float magnitude = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24f
                                          : std::bit_cast<float>(wide_exponent << 23 | fraction << 13);
    return bits >> 15 != 0 ? -magnitude : magnitude;
}

}  // namespace fragpu::formats
