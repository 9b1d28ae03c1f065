// Sorting, and what builds on it. The order is ascending: -0 equals 0, and NaNs equal each other and come
// last. Elements keep their bits.
#pragma once

#include <cstdint>
#include <utility>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/axis.hpp>
#include <fragpu/operators.hpp>

namespace fragpu {

/// Stable. The result has x's shape, and is sorted along the axis, or with none in flat order.
template <DeviceArray X>
[[nodiscard]] detail::MemoryOf<X> sort(const X& x, detail::OptionalAxis axis = {}) {
    return detail::like<X>(detail::sort(detail::numbers(x), axis.value));
}

/// Where each element of sort() comes from: its index along the axis, or with none its flat index.
template <DeviceArray X>
[[nodiscard]] GPUMemory<std::int32_t> argsort(const X& x, detail::OptionalAxis axis = {}) {
    return detail::Access::wrap<GPUMemory<std::int32_t>>(detail::argsort(detail::numbers(x), axis.value));
}

/// The keys as sort() gives them, and the values, of any element type, in the same order.
template <DeviceArray K, DeviceArray V>
[[nodiscard]] std::pair<detail::MemoryOf<K>, detail::MemoryOf<V>> sort_by_key(const K& keys,
                                                                              const V& values) {
    auto sorted = detail::sort_by_key(detail::numbers(keys), detail::term_of(values));
    return {detail::like<K>(std::move(sorted.first)), detail::like<V>(std::move(sorted.second))};
}

/// Whether a value goes before the elements that equal it, or after them.
enum class Side { left, right };

/// For each value, the index at which it would go into a sorted array of one axis.
template <DeviceArray S, DeviceArray V>
[[nodiscard]] GPUMemory<std::int32_t> searchsorted(const S& sorted, const V& values, Side side = Side::left) {
    detail::require_element<detail::Takes::numbers, detail::Common<S, V>>();
    const auto [haystack, needles] = detail::terms_of(sorted, values);
    return detail::Access::wrap<GPUMemory<std::int32_t>>(
        detail::searchsorted(haystack, needles, side == Side::right));
}

/// The distinct elements, sorted, along one axis. It waits for the device, to learn their number.
template <DeviceArray X>
[[nodiscard]] detail::MemoryOf<X> unique(const X& x) {
    return detail::like<X>(detail::unique(detail::numbers(x)));
}

/// For each run of equal keys, its key and the sum of its values. Sort by key first, to have one run for each
/// key. There is a value for each key, or a row of them. It waits for the device.
template <DeviceArray K, DeviceArray V>
[[nodiscard]] std::pair<detail::MemoryOf<K>, detail::SumsOf<V>> reduce_by_key(const K& keys,
                                                                              const V& values) {
    auto runs = detail::reduce_by_key(detail::numbers(keys), detail::summands(values));
    return {detail::like<K>(std::move(runs.first)),
            detail::Access::wrap<detail::SumsOf<V>>(std::move(runs.second))};
}

}  // namespace fragpu
