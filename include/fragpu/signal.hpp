// Fourier transforms and convolution. docs/signals.md has their accuracy, methods and memory.
//
// The transforms have NumPy's conventions: the inverse divides by the length, which may be any but 0. They
// compute in double if the input holds doubles or integers of 32 bits or more, and otherwise in float.
#pragma once

#include <concepts>
#include <optional>

#include <fragpu/detail/axis.hpp>
#include <fragpu/detail/operands.hpp>
#include <fragpu/detail/signal.hpp>

namespace fragpu {
namespace detail {

template <class X>
using SpectrumOf = GPUMemory<Complex<ElementOf<X>>>;

template <class X>
using SignalOf = GPUMemory<PartsOf<X>>;

}  // namespace detail

/// The discrete Fourier transform of complex or real numbers, along one axis.
template <DeviceArray X, std::integral Axis = int>
[[nodiscard]] detail::SpectrumOf<X> fft(const X& z, Axis axis = -1) {
    return detail::Access::wrap<detail::SpectrumOf<X>>(
        detail::fft("fft", detail::complex_term(z), detail::whole(axis), false));
}

template <DeviceArray X, std::integral Axis = int>
[[nodiscard]] detail::SpectrumOf<X> ifft(const X& z, Axis axis = -1) {
    return detail::Access::wrap<detail::SpectrumOf<X>>(
        detail::fft("ifft", detail::complex_term(z), detail::whole(axis), true));
}

/// Along the last two axes, as are the others whose names end in 2.
template <DeviceArray X>
[[nodiscard]] detail::SpectrumOf<X> fft2(const X& z) {
    return detail::Access::wrap<detail::SpectrumOf<X>>(detail::fft2("fft2", detail::complex_term(z), false));
}

template <DeviceArray X>
[[nodiscard]] detail::SpectrumOf<X> ifft2(const X& z) {
    return detail::Access::wrap<detail::SpectrumOf<X>>(detail::fft2("ifft2", detail::complex_term(z), true));
}

/// Of n real numbers: the first n / 2 + 1 of the transform, since the rest are their conjugates.
template <DeviceArray X, std::integral Axis = int>
[[nodiscard]] detail::SpectrumOf<X> rfft(const X& x, Axis axis = -1) {
    return detail::Access::wrap<detail::SpectrumOf<X>>(
        detail::rfft("rfft", detail::complex_term<detail::Takes::numbers>(x), detail::whole(axis)));
}

/// The real numbers whose rfft() is z. Without a `length`, there is an even number of them.
/// Throws Errc::shape_mismatch unless the axis has length / 2 + 1 elements, where NumPy would cut or pad it.
template <DeviceArray X, std::integral Axis = int>
[[nodiscard]] detail::SignalOf<X> irfft(const X& z, detail::OptionalAxis length = {}, Axis axis = -1) {
    return detail::Access::wrap<detail::SignalOf<X>>(
        detail::irfft("irfft", detail::complex_term(z), length.value, detail::whole(axis)));
}

template <DeviceArray X>
[[nodiscard]] detail::SpectrumOf<X> rfft2(const X& x) {
    const detail::Term rows(detail::rfft("rfft2", detail::complex_term<detail::Takes::numbers>(x), -1));
    return detail::Access::wrap<detail::SpectrumOf<X>>(detail::fft("rfft2", rows, -2, false));
}

/// `shape` is the result's. Without it, the rows have an even length.
template <DeviceArray X>
[[nodiscard]] detail::SignalOf<X> irfft2(const X& z, const std::optional<Shape>& shape = std::nullopt) {
    return detail::Access::wrap<detail::SignalOf<X>>(detail::irfft2(detail::complex_term(z), shape));
}

/// As scipy.ndimage.convolve: the result has x's shape, the taps are reversed, and the one at `extent / 2` is
/// their centre. Throws Errc::shape_mismatch unless both have the same 1 to 3 axes. A large one may wait for
/// the device.
template <DeviceArray X, DeviceArray Taps>
[[nodiscard]] GPUMemory<detail::DeviceSum<detail::Common<X, Taps>>> convolve(const X& x, const Taps& taps,
                                                                             Edge edge = Edge::zero) {
    using T = detail::DeviceSum<detail::Common<X, Taps>>;
    detail::require_operands<detail::Takes::arithmetic, T, X, Taps>();
    return detail::Access::wrap<GPUMemory<T>>(
        detail::convolve(detail::term_as<T>(x), detail::term_as<T>(taps), edge));
}

}  // namespace fragpu
