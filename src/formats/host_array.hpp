#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <fragpu/element.hpp>
#include <fragpu/shape.hpp>

namespace fragpu::formats {

/// A shape as NumPy has it: a single value has no axes.
using Extents = std::vector<std::size_t>;

using Values = std::variant<std::vector<float>, std::vector<double>, std::vector<std::int32_t>,
                            std::vector<std::uint32_t>, std::vector<std::uint8_t>>;

/// Numbers in row-major order. The components of a vector element are its last axis.
struct HostArray {
    Extents extents;
    Values values;
    bool lost_detail = false;  ///< Reading it rounded a number or dropped a colour.

    /// A scalar type.
    ElementType type() const;
};

/// No values, of the type of one component of `type`.
Values no_values(ElementType type);

/// Each value, rounded to nearest.
std::vector<float> as_floats(const Values& values);

/// 2 for vec2, 4 for vec4 and rgba8, else 1.
std::size_t components_in(ElementType type);

bool is_integer(ElementType type);

/// On the device, a single value has one axis.
Shape shape_of(const Extents& extents);

/// As NumPy prints a shape: `(480, 640)`, `(5,)`, `()`.
std::string as_tuple(std::span<const std::size_t> extents);

/// Whether `To` can stand for `value`: an integer exactly, a float to rounding.
template <class To, class From>
bool fits(From value) {
    using Limits = std::numeric_limits<To>;
    if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
        return std::in_range<To>(value);
    } else if constexpr (std::is_integral_v<To>) {
        const double wide = value;
        return wide >= Limits::min() && wide <= Limits::max() && wide == std::trunc(wide);
    } else if constexpr (std::is_floating_point_v<From> && sizeof(To) < sizeof(From)) {
        return !std::isfinite(value) || std::isfinite(static_cast<To>(value));
    } else {
        return true;
    }
}

}  // namespace fragpu::formats
