#pragma once

#include <cstddef>
#include <span>

#include <fragpu/detail/term.hpp>

namespace fragpu::algorithms {

/// The discrete Fourier transform of complex numbers along an axis. The inverse divides by its length.
detail::Term transformed(const detail::Term& z, std::size_t axis, bool is_inverse);

/// The same along each of some axes, which are in ascending order.
detail::Term transformed(detail::Term z, std::span<const std::size_t> axes, bool is_inverse);

/// The least length from `least` on that the transform takes quickly, for a complex type.
std::size_t quick_length(ElementType type, std::size_t least);

}  // namespace fragpu::algorithms
