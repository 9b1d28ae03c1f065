// Moving elements by index, of any type, bit for bit.
//
// Indices are flat, and values broadcast to their shape. But if the values have a whole row of the result for
// each index, the indices choose rows. Only the device can find an index that is out of range, so that
// Errc::out_of_range comes from reading the result, or anything computed from it. A call that changes a
// target waits, and throws it with the target unchanged.
#pragma once

#include <cstdint>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/axis.hpp>
#include <fragpu/operators.hpp>

namespace fragpu {

/// The elements where the mask is true, in order, as an array with one axis. It waits for the device, to
/// learn their number.
template <DeviceArray X, DeviceArray M>
[[nodiscard]] detail::MemoryOf<X> copy_if(const X& x, const M& mask) {
    return detail::like<X>(detail::copy_if(detail::term_of(x), detail::mask_of(mask)));
}

/// `result[i] = x[indices[i]]`, in the shape of the indices.
template <DeviceArray X, DeviceArray I>
[[nodiscard]] detail::MemoryOf<X> gather(const X& x, const I& indices) {
    return detail::like<X>(detail::gather(detail::term_of(x), detail::indices_of(indices)));
}

/// `result[indices[i]] = values[i]`, in an array of `fill`. Of equal indices, the last wins.
template <DeviceArray X, DeviceArray I>
[[nodiscard]] detail::MemoryOf<X> scatter(const X& values, const I& indices, const Shape& shape,
                                          const detail::ElementOf<X>& fill = {}) {
    return detail::like<X>(detail::scatter(detail::term_of(values), detail::indices_of(indices), shape,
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
    return detail::Access::wrap<detail::SumsOf<X>>(
        detail::scatter_add(detail::summands(values), detail::indices_of(indices), shape));
}

/// `target[indices[i]] = values[i]`. Of equal indices, the last wins. The values may be one number.
template <Element T, detail::Operand Values, DeviceArray I>
void scatter_into(GPUMemory<T>& target, const Values& values, const I& indices) {
    detail::scatter_into(detail::Access::array(target), detail::term_to_store<T>(values),
                         detail::indices_of(indices), nullptr);
}

/// The same only where the mask is true. Elsewhere an index may be anything.
template <Element T, detail::Operand Values, DeviceArray I, DeviceArray M>
void scatter_into(GPUMemory<T>& target, const Values& values, const I& indices, const M& mask) {
    const detail::Term chosen = detail::mask_of(mask);
    detail::scatter_into(detail::Access::array(target), detail::term_to_store<T>(values),
                         detail::indices_of(indices), &chosen);
}

/// The least value for each index, or NaN if one is NaN. An element that no index names gets the type's
/// greatest value, such as infinity.
template <DeviceArray X, DeviceArray I>
[[nodiscard]] detail::MemoryOf<X> scatter_min(const X& values, const I& indices, const Shape& shape) {
    return detail::like<X>(detail::scatter_extreme(detail::numbers(values), detail::indices_of(indices),
                                                   shape, detail::Extreme::least));
}

/// `target[indices[i]] = min(target[indices[i]], values[i])`.
template <Element T, detail::Operand Values, DeviceArray I>
void scatter_min(GPUMemory<T>& target, const Values& values, const I& indices) {
    detail::require_element<detail::Takes::numbers, T>();
    detail::scatter_extreme_into(detail::Access::array(target), detail::term_to_store<T>(values),
                                 detail::indices_of(indices), detail::Extreme::least);
}

/// As scatter_min, with the greatest value.
template <DeviceArray X, DeviceArray I>
[[nodiscard]] detail::MemoryOf<X> scatter_max(const X& values, const I& indices, const Shape& shape) {
    return detail::like<X>(detail::scatter_extreme(detail::numbers(values), detail::indices_of(indices),
                                                   shape, detail::Extreme::greatest));
}

template <Element T, detail::Operand Values, DeviceArray I>
void scatter_max(GPUMemory<T>& target, const Values& values, const I& indices) {
    detail::require_element<detail::Takes::numbers, T>();
    detail::scatter_extreme_into(detail::Access::array(target), detail::term_to_store<T>(values),
                                 detail::indices_of(indices), detail::Extreme::greatest);
}

}  // namespace fragpu
