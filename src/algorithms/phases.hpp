// Tables of points on the unit circle, for the FFT.
#pragma once

#include <complex>
#include <cstdint>
#include <numbers>
#include <vector>

#include "steps/step.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {

/// exp(-2 pi i share(k)) for each k below `count`, worked out in double.
template <class Share>
ArrayData phases(Device& device, ElementType type, std::size_t count, const Share& share) {
    const auto as = [&]<class Real>(Real /*zero*/) {
        std::vector<std::complex<Real>> values(count);
        for (std::size_t k = 0; k < count; ++k)
            values[k] = std::complex<Real>(std::polar(1.0, -2 * std::numbers::pi * share(k)));
        return upload(device, detail::view_of(values), count);
    };
    return type == ElementType::complex64 ? as(0.0F) : as(0.0);
}

/// part / whole, less the nearest whole number.
inline double centred(std::uint64_t part, std::uint64_t whole) {
    const auto rest = static_cast<double>(part % whole);
    const auto length = static_cast<double>(whole);
    return (2 * rest > length ? rest - length : rest) / length;
}

/// Element k is exp(-2 pi i k / n).
inline ArrayData roots_of_unity(Device& device, ElementType type, std::size_t n) {
    return device.tables().get(concat("roots ", to_string(type), n), [&] {
        return phases(device, type, n, [n](std::size_t k) { return centred(k, n); });
    });
}

}  // namespace fragpu::algorithms
