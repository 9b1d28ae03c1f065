// Which element types each operation takes and gives. Not part of the public interface.
#pragma once

#include <complex>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include <fragpu/element.hpp>

namespace fragpu::detail {

using Mask = std::uint8_t;

template <class T>
inline constexpr bool is_complex_number = false;
template <class T>
inline constexpr bool is_complex_number<std::complex<T>> = true;

template <class T>
inline constexpr ElementType type_for = element_traits<T>::type;

template <class T>
concept Vector = type_for<T>
== ElementType::vec2 || type_for<T> == ElementType::vec4;

/// Whether an array of one type takes that of an array beside it, with no cast.
constexpr bool converts(ElementType from, ElementType to) {
    using enum ElementType;
    if (from == to || to == rgba8) return from == to;
    switch (from) {
        case uint8: return to != int8;
        case int8: return to != uint8 && to != uint16 && to != uint32 && to != uint64;
        case int16: return !is_small(to) && to != uint32 && to != uint64;
        case uint16: return !is_small(to);
        case float16: return to == float32 || to == float64 || to == vec2 || to == vec4 || is_complex(to);
        case int32: return to == int64;
        case uint32: return is_long(to);
        case float32: return to == vec2 || to == vec4 || is_complex(to);
        case float64:
        case complex64: return to == complex128;
        default: return false;
    }
}

/// A Half computes as a float.
template <class T>
using Computed = std::conditional_t<std::same_as<T, Half>, float, T>;

/// For results that a small type may not hold.
template <class T>
using Promoted = std::conditional_t<std::is_integral_v<T> && sizeof(T) < 4, std::int32_t, Computed<T>>;

/// For results with fractions: a float if that holds every value.
template <class T>
using Fractional =
    std::conditional_t<std::is_integral_v<T>, std::conditional_t<sizeof(T) < 4, float, double>, Computed<T>>;

template <class T>
struct PartOf : std::type_identity<T> {};
template <class T>
struct PartOf<std::complex<T>> : std::type_identity<T> {};

/// Of a complex number, the type of its parts. Of anything else, itself.
template <class T>
using Part = typename PartOf<T>::type;

template <class T>
using Complex = std::complex<std::conditional_t<std::same_as<Part<Fractional<T>>, double>, double, float>>;

/// What elements add up to on the device.
template <class T>
using DeviceSum = std::conditional_t<std::is_unsigned_v<T> && sizeof(T) < 4, std::uint32_t, Promoted<T>>;

/// What they add up to on the host.
template <class T>
using HostSum = std::conditional_t<
    !std::is_integral_v<T>, Computed<T>,
    std::conditional_t<std::is_unsigned_v<T> && sizeof(T) >= 4, std::uint64_t, std::int64_t>>;

/// The elements that an operation takes.
enum class Takes {
    anything,
    arithmetic,  ///< All but rgba8.
    ordered,     ///< Of those, all but complex numbers. A vector is ordered by components.
    scalars,     ///< All but vectors.
    numbers,     ///< Those that are in both.
    integers,
    words,         ///< Integers, but not masks.
    reals,         ///< Floats and doubles, and vectors of them.
    analytic,      ///< Those, and complex numbers.
    single_reals,  ///< Floats, doubles and complex numbers.
    masks,
    indices,
};

template <Takes Kind, class T>
constexpr void require_element() {
    using enum Takes;
    constexpr bool is_colour = type_for<T> == ElementType::rgba8;
    constexpr bool is_whole = std::is_integral_v<T>;
    constexpr bool wants_reals = Kind == reals || Kind == analytic || Kind == single_reals;
    if constexpr (Kind == masks) {
        static_assert(std::same_as<T, Mask>,
                      "fragpu: a mask is an array of uint8 or int32, such as the comparison x != 0");
    } else if constexpr (Kind == indices) {
        static_assert(is_whole, "fragpu: indices are an array of integers; use cast<std::int32_t>(x)");
    } else if constexpr (Kind == integers || Kind == words) {
        static_assert(is_whole, "fragpu: this operator needs an array of integers");
        static_assert(Kind != words || !std::same_as<T, Mask>,
                      "fragpu: ~ does not take bytes; to invert a mask, write mask == 0");
    } else if constexpr (Kind != anything) {
        static_assert(
            !is_colour,
            "fragpu: rgba8 can only be moved; compute with it in a kernel, or on view_as<std::uint8_t>(x)");
        static_assert(!is_whole || !wants_reals,
                      "fragpu: this function needs an array of float or double; use cast<float>(x)");
        static_assert(!is_complex_number<T> || (Kind != ordered && Kind != numbers && Kind != reals),
                      "fragpu: this does not take complex numbers; use real(z), imag(z) or abs(z)");
        static_assert(!Vector<T> || (Kind != scalars && Kind != numbers && Kind != single_reals),
                      "fragpu: this does not take vectors; use component(u, k) or view_as<float>(u)");
    }
}

}  // namespace fragpu::detail
