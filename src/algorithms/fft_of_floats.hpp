// The quick passes, for complex floats along an axis whose length is a power of two. A texel must not be in
// two lines that lie side by side, so `inner` is 1 or even.
#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "array/axes.hpp"
#include "steps/step.hpp"

namespace fragpu::algorithms {

/// Of a power of two.
constexpr std::size_t bits_in(std::size_t length) {
    return static_cast<std::size_t>(std::countr_zero(length));
}

/// A pass of Stockham's FFT; shaders/algorithms/fft_butterflies.glsl says what it does.
struct FftPass {
    detail::Lines lines;
    bool is_inverse = false;
    std::size_t done_bits = 0;  ///< The sum of the earlier passes' `radix_bits`.
    std::size_t radix_bits = 0;

    /// How far apart a butterfly's points are.
    std::size_t across() const { return (lines.length >> radix_bits) * lines.inner; }
    /// How far apart its results are.
    std::size_t stride() const { return lines.inner << done_bits; }

    /// The start of a step that reads `x`, and in which an invocation holds 2^held_bits texels.
    Step step(Device& device, const ArrayData& x, std::size_t held_bits) const;
};

/// Needs Step::has_groups.
ArrayData fft_in_groups(Device& device, ArrayData x, const detail::Lines& lines, bool is_inverse);

/// Whether fft_in_layers takes these lines, once an odd `inner` is padded.
bool fits_fft_in_layers(Device& device, const detail::Lines& lines);

/// Along each of some axes of `x`, which are in ascending order.
ArrayData fft_in_layers(Device& device, ArrayData x, std::span<const detail::Lines> axes, bool is_inverse);

}  // namespace fragpu::algorithms
