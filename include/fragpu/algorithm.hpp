// The algorithms on arrays. docs/algorithms.md has their rounding and memory.
//
// Each takes a GPUMemory or an Expression, and leaves its inputs unchanged.
#pragma once

#include <concepts>
#include <cstdint>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/operators.hpp>
#include <fragpu/reductions.hpp>
#include <fragpu/scatter.hpp>
#include <fragpu/sorting.hpp>

namespace fragpu {

/// Exact counts in equal bins, as numpy.histogram(x, bins, (low, high)) gives them: the last bin includes
/// `high`, and NaN and values outside the range are left out. The edges are computed in double, and rounded
/// to float for an array of floats. If `low` equals `high`, the range grows by 0.5 each way.
/// Throws Errc::bad_argument unless there is a bin, and `low` <= `high` are finite.
template <DeviceArray X, std::integral Count>
[[nodiscard]] GPUMemory<std::uint32_t> histogram(const X& x, Count bins, double low, double high) {
    return detail::Access::wrap<GPUMemory<std::uint32_t>>(
        detail::histogram(detail::numbers(x), static_cast<std::int64_t>(bins), low, high));
}

// Matrices.

/// {m, k} times {k, n} gives {m, n}. As in NumPy, one axis is a row on the left and a column on the right,
/// and the result then lacks that axis; two such arrays give shape {1}. Any axes before the last two are a
/// batch, and broadcast.
template <DeviceArray A, DeviceArray B>
[[nodiscard]] GPUMemory<detail::DeviceSum<detail::Common<A, B>>> matmul(const A& a, const B& b) {
    using T = detail::DeviceSum<detail::Common<A, B>>;
    detail::require_operands<detail::Takes::scalars, T, A, B>();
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

/// Each element is `value`.
template <Element T>
[[nodiscard]] GPUMemory<T> full(const GPU& gpu, const Shape& shape, const T& value) {
    return detail::Access::wrap<GPUMemory<T>>(detail::full(gpu, shape, detail::view_of_one(value)));
}

/// `full<T>` with a number of another type. It converts to an integer type only if it is exact.
template <Element T, detail::OtherNumber<T> Number>
[[nodiscard]] GPUMemory<T> full(const GPU& gpu, const Shape& shape, Number value) {
    return fragpu::full(gpu, shape, detail::element_from<T>(value));
}

/// In [0, 1). Element i is a kernel's `random_uniform(seed, i, 0)`, with the same bits on every driver.
/// The seed has up to 64 bits.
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
