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

template <class... T>
using VectorOfAny = std::variant<std::vector<T>...>;

using Values = VectorOfAny<float, double, std::int32_t, std::uint32_t, std::uint8_t, std::int8_t,
                           std::int16_t, std::uint16_t, std::int64_t, std::uint64_t, Half>;

/// Numbers in row-major order. The components of a vector element are its last axis.
struct HostArray {
    Extents extents;
    Values values;
    bool lost_detail = false;  ///< Reading it rounded a number or dropped a colour.
    bool is_complex = false;   ///< Its last axis has the real and the imaginary part.

    /// A scalar type.
    ElementType type() const;
    /// That, or the complex type of it.
    ElementType element() const;
};

/// No values, of the type of one component of `type`.
Values no_values(ElementType type);

/// Each value, rounded to nearest.
std::vector<float> as_floats(const Values& values);

/// Makes integers int32, or uint64 uint32. Throws, with the position, if one does not fit.
void narrow_to_words(HostArray& array);

[[noreturn]] void refuse_value(const Extents& extents, bool is_column_major, std::size_t position,
                               std::string_view value, ElementType type);

/// 2 for vec2 and complex numbers, 4 for vec4 and rgba8, else 1.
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
        return wide >= static_cast<double>(Limits::min()) && wide < std::ldexp(1.0, Limits::digits) &&
               wide == std::trunc(wide);
    } else if constexpr (std::is_same_v<To, Half>) {
        return !std::isfinite(static_cast<double>(value)) || std::isfinite(static_cast<float>(Half(value)));
    } else if constexpr (std::is_floating_point_v<From> && sizeof(To) < sizeof(From)) {
        return !std::isfinite(value) || std::isfinite(static_cast<To>(value));
    } else {
        return true;
    }
}

}  // namespace fragpu::formats
