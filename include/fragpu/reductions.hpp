// Reductions and scans. docs/algorithms.md has their rounding and memory.
//
// Each takes a GPUMemory or an Expression, which a reduction fuses into its first pass. With no axis, a
// reduction takes all the elements, waits for the device and returns a host value. With one, the result stays
// on the device, and has x's shape without that axis, or {1}. An axis may be negative, and one that does not
// exist is Errc::out_of_range. Vectors are reduced by components.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/axis.hpp>
#include <fragpu/detail/views.hpp>
#include <fragpu/operators.hpp>

namespace fragpu {
namespace detail {

template <class X>
std::pair<std::size_t, ElementOf<X>> extreme(const X& x, Extreme which, std::string_view call) {
    ElementOf<X> value{};
    if constexpr (Vector<ElementOf<X>>) {
        extreme_along(call, flattened(term_of(x)), which, 0).read(&value, 1, 0);
        return {0, value};
    } else {
        const std::size_t index = find_extreme(numbers(x), which, call, &value);
        return {index, value};
    }
}

template <class X>
using MeanOf = Fractional<ElementOf<X>>;

template <class X>
Term with_fractions(const X& x) {
    require_element<Takes::arithmetic, ElementOf<X>>();
    return term_as<MeanOf<X>>(x);
}

/// A scan reads bytes as they are.
template <class X>
Term scanned(const X& x) {
    return ArrayOf<X, Mask> ? term_of(x) : summands(x);
}

template <class T>
T only_element(const Array& array) {
    T value{};
    array.read(&value, 1, 0);
    return value;
}

}  // namespace detail

/// Floats are added pairwise, in the same order on every run. The sum of integers of up to 32 bits is exact:
/// a uint64_t for uint32, and an int64_t for the others. The sum of no elements is 0.
template <DeviceArray X>
[[nodiscard]] detail::HostSum<detail::ElementOf<X>> sum(const X& x) {
    detail::HostSum<detail::ElementOf<X>> total{};
    detail::sum(detail::summands(x), &total);
    return total;
}

/// Small integers add up to int32, or to uint32 if they are unsigned.
template <DeviceArray X, std::integral Axis>
[[nodiscard]] detail::SumsOf<X> sum(const X& x, Axis axis) {
    return detail::Access::wrap<detail::SumsOf<X>>(
        detail::sum_along("sum", detail::summands(x), detail::whole(axis)));
}

/// `sum(a * b)`, except that the products of integers of up to 32 bits are exact too.
/// Throws Errc::limit_exceeded if the 64 bits of the result cannot hold it.
template <DeviceArray A, DeviceArray B>
[[nodiscard]] detail::HostSum<detail::Common<A, B>> dot(const A& a, const B& b) {
    using T = detail::Common<A, B>;
    if constexpr (!std::is_integral_v<T> || sizeof(T) == 1 || sizeof(T) == 8) {
        return fragpu::sum(a * b);
    } else {
        detail::require_operands<detail::Takes::numbers, T, A, B>();
        return static_cast<detail::HostSum<T>>(detail::dot_of_words(detail::term_as<detail::Promoted<T>>(a),
                                                                    detail::term_as<detail::Promoted<T>>(b)));
    }
}

/// The mean of integers is a double. The mean of no elements is NaN.
template <DeviceArray X>
[[nodiscard]] auto mean(const X& x) {
    if constexpr (detail::ShortIntegerArray<X>) {
        return static_cast<double>(fragpu::sum(x)) / static_cast<double>(x.size());
    } else {
        return detail::only_element<detail::MeanOf<X>>(
            detail::mean_along(detail::flattened(detail::with_fractions(x)), 0));
    }
}

/// Here and in variance(), small integers give floats, and larger ones doubles.
template <DeviceArray X, std::integral Axis>
[[nodiscard]] GPUMemory<detail::MeanOf<X>> mean(const X& x, Axis axis) {
    return detail::Access::wrap<GPUMemory<detail::MeanOf<X>>>(
        detail::mean_along(detail::with_fractions(x), detail::whole(axis)));
}

/// The mean of the squared distances from the mean, which it finds first. So it divides by n, not n - 1.
template <DeviceArray X>
[[nodiscard]] detail::Part<detail::MeanOf<X>> variance(const X& x) {
    return detail::only_element<detail::Part<detail::MeanOf<X>>>(
        detail::variance_along(detail::flattened(detail::with_fractions(x)), 0));
}

template <DeviceArray X, std::integral Axis>
[[nodiscard]] GPUMemory<detail::Part<detail::MeanOf<X>>> variance(const X& x, Axis axis) {
    return detail::Access::wrap<GPUMemory<detail::Part<detail::MeanOf<X>>>>(
        detail::variance_along(detail::with_fractions(x), detail::whole(axis)));
}

/// How many elements of a mask are not 0.
template <DeviceArray M>
[[nodiscard]] std::size_t count(const M& mask) {
    return detail::count(detail::mask_of(mask));
}

template <DeviceArray X, std::integral Axis>
[[nodiscard]] GPUMemory<std::uint32_t> count(const X& mask, Axis axis) {
    return detail::Access::wrap<GPUMemory<std::uint32_t>>(detail::sum_along(
        "count", detail::summands(detail::view<Expression<detail::Mask>>(detail::mask_of(mask)) != 0),
        detail::whole(axis)));
}

/// Whether some element of a mask is not 0.
template <DeviceArray M>
[[nodiscard]] bool any(const M& mask) {
    return fragpu::count(mask) > 0;
}

template <DeviceArray X, std::integral Axis>
[[nodiscard]] GPUMemory<detail::Mask> any(const X& mask, Axis axis) {
    return detail::Access::wrap<GPUMemory<detail::Mask>>(
        detail::truth_along("any", detail::mask_of(mask), detail::Extreme::greatest, detail::whole(axis)));
}

/// Whether no element of a mask is 0.
template <DeviceArray M>
[[nodiscard]] bool all(const M& mask) {
    return fragpu::count(mask) == mask.size();
}

template <DeviceArray X, std::integral Axis>
[[nodiscard]] GPUMemory<detail::Mask> all(const X& mask, Axis axis) {
    return detail::Access::wrap<GPUMemory<detail::Mask>>(
        detail::truth_along("all", detail::mask_of(mask), detail::Extreme::least, detail::whole(axis)));
}

/// The least element, or NaN if any element is NaN. This, max_value, argmin and argmax throw
/// Errc::shape_mismatch if there is no element to choose.
template <DeviceArray X>
[[nodiscard]] detail::ElementOf<X> min_value(const X& x) {
    return detail::extreme(x, detail::Extreme::least, "min_value").second;
}

template <DeviceArray X>
[[nodiscard]] detail::ElementOf<X> max_value(const X& x) {
    return detail::extreme(x, detail::Extreme::greatest, "max_value").second;
}

template <DeviceArray X, std::integral Axis>
[[nodiscard]] detail::MemoryOf<X> min_value(const X& x, Axis axis) {
    return detail::Access::wrap<detail::MemoryOf<X>>(
        detail::extreme_along("min_value", detail::checked<detail::Takes::ordered>(x), detail::Extreme::least,
                              detail::whole(axis)));
}

template <DeviceArray X, std::integral Axis>
[[nodiscard]] detail::MemoryOf<X> max_value(const X& x, Axis axis) {
    return detail::Access::wrap<detail::MemoryOf<X>>(
        detail::extreme_along("max_value", detail::checked<detail::Takes::ordered>(x),
                              detail::Extreme::greatest, detail::whole(axis)));
}

/// The flat index of the first NaN, or else of the first least element.
template <DeviceArray X>
[[nodiscard]] std::size_t argmin(const X& x) {
    detail::require_element<detail::Takes::numbers, detail::ElementOf<X>>();
    return detail::extreme(x, detail::Extreme::least, "argmin").first;
}

template <DeviceArray X>
[[nodiscard]] std::size_t argmax(const X& x) {
    detail::require_element<detail::Takes::numbers, detail::ElementOf<X>>();
    return detail::extreme(x, detail::Extreme::greatest, "argmax").first;
}

/// The index along the axis.
template <DeviceArray X, std::integral Axis>
[[nodiscard]] GPUMemory<std::int32_t> argmin(const X& x, Axis axis) {
    return detail::Access::wrap<GPUMemory<std::int32_t>>(
        detail::arg_extreme_along("argmin", detail::numbers(x), detail::Extreme::least, detail::whole(axis)));
}

template <DeviceArray X, std::integral Axis>
[[nodiscard]] GPUMemory<std::int32_t> argmax(const X& x, Axis axis) {
    return detail::Access::wrap<GPUMemory<std::int32_t>>(detail::arg_extreme_along(
        "argmax", detail::numbers(x), detail::Extreme::greatest, detail::whole(axis)));
}

/// Combines `initial` and the elements with `operation`, an expression of `a` and `b` in the kernel
/// language: "max(abs(a), abs(b))". It must be associative. Order is kept: `initial` comes first, once.
/// Throws Errc::compile_failed, showing the place at fault.
template <DeviceArray X, detail::HostNumber Number>
[[nodiscard]] detail::DeviceSum<detail::ElementOf<X>> reduce(const X& x, std::string_view operation,
                                                             const Number& initial) {
    using T = detail::DeviceSum<detail::ElementOf<X>>;
    T result{};
    detail::reduce(detail::summands(x), operation, detail::term_as<T>(initial), &result);
    return result;
}

template <DeviceArray X, detail::HostNumber Number, std::integral Axis>
[[nodiscard]] detail::SumsOf<X> reduce(const X& x, std::string_view operation, const Number& initial,
                                       Axis axis) {
    using T = detail::DeviceSum<detail::ElementOf<X>>;
    return detail::Access::wrap<GPUMemory<T>>(detail::reduce_along(
        detail::summands(x), operation, detail::term_as<T>(initial), detail::whole(axis)));
}

// A scan has the shape of its input. It runs along the axis, or with none in flat order.

/// Element i is the sum of elements 0 to i.
template <DeviceArray X>
[[nodiscard]] detail::SumsOf<X> inclusive_scan(const X& x, detail::OptionalAxis axis = {}) {
    return detail::Access::wrap<detail::SumsOf<X>>(detail::scan(detail::scanned(x), true, axis.value));
}

/// Element i is the sum of the elements before i.
template <DeviceArray X>
[[nodiscard]] detail::SumsOf<X> exclusive_scan(const X& x, detail::OptionalAxis axis = {}) {
    return detail::Access::wrap<detail::SumsOf<X>>(detail::scan(detail::scanned(x), false, axis.value));
}

}  // namespace fragpu
