// The untyped core of <fragpu/signal.hpp>. Not part of the public interface.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <fragpu/detail/term.hpp>
#include <fragpu/signature.hpp>

namespace fragpu::detail {

// The transforms take terms of complex numbers.
Array fft(std::string_view call, const Term& z, std::int64_t axis, bool is_inverse);
Array fft2(std::string_view call, const Term& z, bool is_inverse);
Array rfft(std::string_view call, const Term& z, std::int64_t axis);
Array irfft(std::string_view call, const Term& z, std::optional<std::int64_t> length, std::int64_t axis);
Array irfft2(const Term& z, const std::optional<Shape>& shape);

Array convolve(const Term& x, const Term& taps, Edge edge);

}  // namespace fragpu::detail
