#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <type_traits>

namespace fragpu {

/// What an array can hold.
enum class ElementType { float32, vec2, vec4, int32, uint32, uint8, rgba8, float64 };

/// As a parameter list spells it: "float", "vec2", "vec4", "int", "uint", "uint8", "rgba8", "double".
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
        case ElementType::uint8: return 1;
        case ElementType::vec2:
        case ElementType::float64: return 8;
        case ElementType::vec4: return 16;
        default: return 4;
    }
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

/// A type with `element_traits` that has the size they promise and can be copied as bytes.
template <class T>
concept Element = std::is_trivially_copyable_v<T> &&
    (sizeof(T) == detail::size_in_bytes(element_traits<T>::type));

/// Elements side by side in host memory: a vector, a span, an array.
template <class Range>
concept HostRange = std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range> &&
    Element<std::ranges::range_value_t<Range>>;

}  // namespace fragpu
