// Reductions, scans, sorting, scattering and matrices. docs/algorithms.md has their rounding and memory.
//
// Each takes a GPUMemory or an Expression, leaves its inputs unchanged, and reads them in flat order unless
// it names an axis. Those that return a host value wait for the device, and so does copy_if.
// Where bytes are added up on the device, the result is of uint32.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/expression.hpp>
#include <fragpu/operators.hpp>

namespace fragpu {

namespace detail {

template <class X>
using MemoryOf = GPUMemory<ElementOf<X>>;

template <class X>
MemoryOf<X> like(Array array) {
    return Access::wrap<MemoryOf<X>>(std::move(array));
}

template <class X>
Term numbers(const X& x) {
    return checked<Takes::numbers>(x);
}

/// What elements add up to on the device.
template <class T>
using DeviceSum = std::conditional_t<std::same_as<T, std::uint8_t>, std::uint32_t, T>;

/// What they add up to on the host.
template <class T>
using HostSum =
    std::conditional_t<std::is_floating_point_v<T>, T,
                       std::conditional_t<std::same_as<T, std::uint32_t>, std::uint64_t, std::int64_t>>;

template <class X>
using SumsOf = GPUMemory<DeviceSum<ElementOf<X>>>;

/// The term of an array, in the type that it adds up to on the device.
template <class X>
Term summands(const X& x) {
    require_element<Takes::numbers, ElementOf<X>>();
    return term_as<DeviceSum<ElementOf<X>>>(x);
}

template <class X>
std::pair<std::size_t, ElementOf<X>> extreme(const X& x, Extreme which, std::string_view call) {
    ElementOf<X> value{};
    const std::size_t index = find_extreme(numbers(x), which, call, &value);
    return {index, value};
}

}  // namespace detail

// Reductions. An expression is fused into their first pass.

/// Floats are added pairwise, in the same order on every run. The sum of integers is exact: a uint64_t for
/// uint32, and an int64_t for the others. The sum of no elements is 0.
template <DeviceArray X>
[[nodiscard]] detail::HostSum<detail::ElementOf<X>> sum(const X& x) {
    detail::HostSum<detail::ElementOf<X>> total{};
    detail::sum(detail::numbers(x), &total);
    return total;
}

/// Stays on the device, and has x's shape without that axis, or {1} if it was the only one.
/// Throws Errc::out_of_range if there is no such axis.
template <DeviceArray X, std::integral Axis>
[[nodiscard]] detail::SumsOf<X> sum(const X& x, Axis axis) {
    return detail::Access::wrap<detail::SumsOf<X>>(
        detail::sum_along(detail::summands(x), static_cast<std::int64_t>(axis)));
}

/// `sum(a * b)`, except that the products of integers are exact too.
/// Throws Errc::limit_exceeded if the 64 bits of the result cannot hold it.
template <DeviceArray A, DeviceArray B>
[[nodiscard]] detail::HostSum<detail::Common<A, B>> dot(const A& a, const B& b) {
    using T = detail::Common<A, B>;
    if constexpr (std::is_floating_point_v<T> || std::same_as<T, std::uint8_t>) {
        return fragpu::sum(a * b);
    } else {
        detail::require_operands<detail::Takes::numbers, T, A, B>();
        return static_cast<detail::HostSum<T>>(
            detail::dot_of_words(detail::term_as<T>(a), detail::term_as<T>(b)));
    }
}

/// How many elements of a mask are not 0.
template <DeviceArray M>
[[nodiscard]] std::size_t count(const M& mask) {
    return detail::count(detail::mask_of(mask));
}

/// NaN if any element is. These four throw Errc::shape_mismatch for an array with no elements.
template <DeviceArray X>
[[nodiscard]] detail::ElementOf<X> min_value(const X& x) {
    return detail::extreme(x, detail::Extreme::least, "min_value").second;
}

template <DeviceArray X>
[[nodiscard]] detail::ElementOf<X> max_value(const X& x) {
    return detail::extreme(x, detail::Extreme::greatest, "max_value").second;
}

/// The flat index of the first NaN, or else of the first least element.
template <DeviceArray X>
[[nodiscard]] std::size_t argmin(const X& x) {
    return detail::extreme(x, detail::Extreme::least, "argmin").first;
}

template <DeviceArray X>
[[nodiscard]] std::size_t argmax(const X& x) {
    return detail::extreme(x, detail::Extreme::greatest, "argmax").first;
}

/// Combines `initial` and the elements with `operation`, an expression of `a` and `b` in the kernel
/// language: "max(abs(a), abs(b))". It must be associative. Order is kept, and `initial` is used once.
/// Throws Errc::compile_failed, showing the place at fault.
template <DeviceArray X, class Number>
[[nodiscard]] detail::DeviceSum<detail::ElementOf<X>> reduce(
    const X& x, std::string_view operation, Number initial) requires std::is_arithmetic_v<Number> {
    using T = detail::DeviceSum<detail::ElementOf<X>>;
    T result{};
    detail::reduce(detail::summands(x), operation, detail::term_as<T>(initial), &result);
    return result;
}

// Scans and sorts. The result has the input's shape.

/// Element i is the sum of elements 0 to i.
template <DeviceArray X>
[[nodiscard]] detail::SumsOf<X> inclusive_scan(const X& x) {
    return detail::Access::wrap<detail::SumsOf<X>>(detail::scan(detail::numbers(x), true));
}

/// Element i is the sum of the elements before i.
template <DeviceArray X>
[[nodiscard]] detail::SumsOf<X> exclusive_scan(const X& x) {
    return detail::Access::wrap<detail::SumsOf<X>>(detail::scan(detail::numbers(x), false));
}

/// Ascending and stable: -0 equals 0, and every NaN comes last. Elements keep their bits.
template <DeviceArray X>
[[nodiscard]] detail::MemoryOf<X> sort(const X& x) {
    return detail::like<X>(detail::sort(detail::numbers(x)));
}

/// The keys as sort() gives them, and the values, of any element type, in the same order.
template <DeviceArray K, DeviceArray V>
[[nodiscard]] std::pair<detail::MemoryOf<K>, detail::MemoryOf<V>> sort_by_key(const K& keys,
                                                                              const V& values) {
    auto sorted = detail::sort_by_key(detail::numbers(keys), detail::term_of(values));
    return {detail::like<K>(std::move(sorted.first)), detail::like<V>(std::move(sorted.second))};
}

// Moving elements, of any type, bit for bit. Indices are flat. Only the device can find one that is out
// of range, so that Errc::out_of_range comes from reading the result, or anything computed from it.

/// The elements where the mask is true, in order, along one axis.
template <DeviceArray X, DeviceArray M>
[[nodiscard]] detail::MemoryOf<X> copy_if(const X& x, const M& mask) {
    return detail::like<X>(detail::copy_if(detail::term_of(x), detail::mask_of(mask)));
}

/// `result[i] = x[indices[i]]`, in the shape of the indices.
template <DeviceArray X, DeviceArray I>
[[nodiscard]] detail::MemoryOf<X> gather(const X& x, const I& indices) {
    return detail::like<X>(
        detail::gather(detail::term_of(x), detail::checked<detail::Takes::indices>(indices)));
}

/// `result[indices[i]] = values[i]`, in an array of `fill`. Of equal indices, the last wins.
template <DeviceArray X, DeviceArray I>
[[nodiscard]] detail::MemoryOf<X> scatter(const X& values, const I& indices, const Shape& shape,
                                          const detail::ElementOf<X>& fill = {}) {
    return detail::like<X>(detail::scatter(detail::term_of(values),
                                           detail::checked<detail::Takes::indices>(indices), shape,
                                           detail::view_of_one(fill)));
}

/// A number of another type converts to the element's: to an integer type only if it is exact.
template <DeviceArray X, DeviceArray I, detail::OtherNumber<detail::ElementOf<X>> Number>
[[nodiscard]] detail::MemoryOf<X> scatter(const X& values, const I& indices, const Shape& shape,
                                          Number fill) {
    return fragpu::scatter(values, indices, shape, detail::element_from<detail::ElementOf<X>>(fill));
}

/// `result[indices[i]] += values[i]`, in an array of zeros, with the same rounding on every run.
template <DeviceArray X, DeviceArray I>
[[nodiscard]] detail::SumsOf<X> scatter_add(const X& values, const I& indices, const Shape& shape) {
    return detail::Access::wrap<detail::SumsOf<X>>(detail::scatter_add(
        detail::summands(values), detail::checked<detail::Takes::indices>(indices), shape));
}

/// Exact counts in equal bins, as numpy.histogram(x, bins, (low, high)) gives them: the last bin includes
/// `high`, and NaN and values outside the range are left out.
/// Throws Errc::bad_argument unless there is a bin, and `low` <= `high` are finite.
template <DeviceArray X, std::integral Count>
[[nodiscard]] GPUMemory<std::uint32_t> histogram(const X& x, Count bins, double low, double high) {
    return detail::Access::wrap<GPUMemory<std::uint32_t>>(
        detail::histogram(detail::numbers(x), static_cast<std::int64_t>(bins), low, high));
}

// Matrices.

/// {m, k} times {k, n} gives {m, n}. As in NumPy, one axis is a row on the left and a column on the right,
/// and the result then lacks that axis.
template <DeviceArray A, DeviceArray B>
[[nodiscard]] GPUMemory<detail::DeviceSum<detail::Common<A, B>>> matmul(const A& a, const B& b) {
    using T = detail::DeviceSum<detail::Common<A, B>>;
    detail::require_operands<detail::Takes::numbers, T, A, B>();
    return detail::Access::wrap<GPUMemory<T>>(detail::matmul(detail::term_as<T>(a), detail::term_as<T>(b)));
}

/// Reverses the order of the axes, for any element type.
template <DeviceArray X>
[[nodiscard]] detail::MemoryOf<X> transpose(const X& x) {
    return detail::like<X>(detail::transpose(detail::term_of(x)));
}

// New arrays.

/// Each element is its flat index, converted to T.
template <Element T = std::int32_t>
[[nodiscard]] GPUMemory<T> iota(const GPU& gpu, const Shape& shape) {
    detail::require_element<detail::Takes::numbers, T>();
    return detail::Access::wrap<GPUMemory<T>>(detail::iota(gpu, element_traits<T>::type, shape));
}

template <Element T>
[[nodiscard]] GPUMemory<T> full(const GPU& gpu, const Shape& shape, const T& value) {
    return detail::Access::wrap<GPUMemory<T>>(detail::full(gpu, shape, detail::view_of_one(value)));
}

/// `full<T>` with a number of another type, which converts as scatter's does.
template <Element T, detail::OtherNumber<T> Number>
[[nodiscard]] GPUMemory<T> full(const GPU& gpu, const Shape& shape, Number value) {
    return fragpu::full(gpu, shape, detail::element_from<T>(value));
}

/// In [0, 1). Element i is a kernel's `random_uniform(seed, i, 0)`, with the same bits on every driver.
template <std::integral Seed>
[[nodiscard]] GPUMemory<float> random_uniform(const GPU& gpu, const Shape& shape, Seed seed) {
    return detail::Access::wrap<GPUMemory<float>>(
        detail::random_uniform(gpu, shape, detail::seed_bits(seed)));
}

/// With mean 0 and deviation 1. Element i is a kernel's `random_normal(seed, i, 0)`.
template <std::integral Seed>
[[nodiscard]] GPUMemory<float> random_normal(const GPU& gpu, const Shape& shape, Seed seed) {
    return detail::Access::wrap<GPUMemory<float>>(detail::random_normal(gpu, shape, detail::seed_bits(seed)));
}

}  // namespace fragpu
