#include <fragpu/half.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace fragpu {

Half::operator float() const noexcept {
    const std::uint32_t exponent = bits >> 10U & 0x1fU;
    const std::uint32_t fraction = bits & 0x3ffU;
    const std::uint32_t wide_exponent = exponent == 0x1f ? 0xff : exponent + (127 - 15);
    const float magnitude = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24f
                                          : std::bit_cast<float>(wide_exponent << 23U | fraction << 13U);
    return bits >> 15U != 0 ? -magnitude : magnitude;
}

std::uint16_t Half::nearest(double number) noexcept {
    const int sign = std::signbit(number) ? 0x8000 : 0;
    if (std::isnan(number)) return static_cast<std::uint16_t>(sign | 0x7e00);
    const double magnitude = std::min(std::abs(number), 65536.0);
    const int exponent = std::max(std::ilogb(magnitude), -14);
    // A significand that rounds up to the next power of two carries into the exponent.
    const auto significand = static_cast<int>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
    return static_cast<std::uint16_t>(sign | ((exponent + 14) * 1024 + significand));
}

}  // namespace fragpu
