#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <type_traits>

#include <fragpu/half.hpp>

namespace fragpu {

/// What an array can hold.
enum class ElementType {
    float32,
    vec2,
    vec4,
    int32,
    uint32,
    uint8,
    rgba8,
    float64,
    int8,
    int16,
    uint16,
    int64,
    uint64,
    float16,
    complex64,
    complex128
};

/// As a parameter list spells it: "float", "vec2", "vec4", "int", "uint", "uint8", "rgba8", "double", "int8",
/// "int16", "uint16", "int64", "uint64", "half", "complex", "dcomplex".
std::string_view to_string(ElementType type) noexcept;

/// Maps a C++ type to its ElementType. A type of your own with the same layout opts in like this:
///
///     template <>
///     struct fragpu::element_traits<glm::vec4> : fragpu::element_traits<std::array<float, 4>> {};
template <class T>
struct element_traits {};

namespace detail {

template <ElementType Type>
struct Holds {
    static constexpr ElementType type = Type;
};

constexpr std::size_t size_in_bytes(ElementType type) noexcept {
    switch (type) {
        using enum ElementType;
        case uint8:
        case int8: return 1;
        case int16:
        case uint16:
        case float16: return 2;
        case vec2:
        case float64:
        case int64:
        case uint64:
        case complex64: return 8;
        case vec4:
        case complex128: return 16;
        default: return 4;
    }
}

/// Whether the type is only for storage, and computes as one of 32 bits.
constexpr bool is_small(ElementType type) noexcept { return size_in_bytes(type) < 4; }

constexpr bool is_complex(ElementType type) noexcept {
    return type == ElementType::complex64 || type == ElementType::complex128;
}

constexpr bool is_long(ElementType type) noexcept {
    return type == ElementType::int64 || type == ElementType::uint64;
}

}  // namespace detail

template <>
struct element_traits<float> : detail::Holds<ElementType::float32> {};
template <>
struct element_traits<std::array<float, 2>> : detail::Holds<ElementType::vec2> {};
template <>
struct element_traits<std::array<float, 4>> : detail::Holds<ElementType::vec4> {};
template <>
struct element_traits<std::int32_t> : detail::Holds<ElementType::int32> {};
template <>
struct element_traits<std::uint32_t> : detail::Holds<ElementType::uint32> {};
template <>
struct element_traits<std::uint8_t> : detail::Holds<ElementType::uint8> {};
template <>
struct element_traits<std::array<std::uint8_t, 4>> : detail::Holds<ElementType::rgba8> {};
template <>
struct element_traits<double> : detail::Holds<ElementType::float64> {};
template <>
struct element_traits<std::int8_t> : detail::Holds<ElementType::int8> {};
template <>
struct element_traits<std::int16_t> : detail::Holds<ElementType::int16> {};
template <>
struct element_traits<std::uint16_t> : detail::Holds<ElementType::uint16> {};
template <class Long>
requires(std::is_integral_v<Long> && sizeof(Long) == 8) struct element_traits<Long>
    : detail::Holds<std::is_signed_v<Long> ? ElementType::int64 : ElementType::uint64> {
};
template <>
struct element_traits<Half> : detail::Holds<ElementType::float16> {};
template <>
struct element_traits<std::complex<float>> : detail::Holds<ElementType::complex64> {};
template <>
struct element_traits<std::complex<double>> : detail::Holds<ElementType::complex128> {};

/// A type with `element_traits` that has the size they promise and can be copied as bytes.
template <class T>
concept Element = std::is_trivially_copyable_v<T> &&
    (sizeof(T) == detail::size_in_bytes(element_traits<T>::type));

/// Elements side by side in host memory: a vector, a span, an array.
template <class Range>
concept HostRange = std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range> &&
    Element<std::ranges::range_value_t<Range>>;

}  // namespace fragpu
