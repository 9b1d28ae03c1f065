#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include <fragpu/detail/value.hpp>

namespace fragpu {

/// A host number as an int64 or a uint64, if that type holds it exactly.
inline std::optional<std::uint64_t> long_bits(ElementType type, const detail::Number& number) {
    const bool is_signed = type == ElementType::int64;
    const double value = number.value;
    if (value < 0 && !is_signed) return std::nullopt;
    if (number.bits) return is_signed && value > 0 && *number.bits > INT64_MAX ? std::nullopt : number.bits;
    if (std::trunc(value) != value || value < -0x1p63 || value >= (is_signed ? 0x1p63 : 0x1p64))
        return std::nullopt;
    return is_signed ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value))
                     : static_cast<std::uint64_t>(value);
}

}  // namespace fragpu
