#pragma once

#include <optional>
#include <string>

#include "kernel/token.hpp"

namespace fragpu::kernel {

std::string exact_float(float value);

/// A constant expression with exactly this value. NVIDIA's compiler reads decimal doubles up to a unit in
/// the last place off, so no shader of ours has one.
std::string exact_double(double value);

/// A constant expression of type f64 with exactly these bits.
std::string exact_f64(double value);

/// An expression for the f64 whose bits are the uvec2 `words`.
std::string f64_of(std::string_view words);

/// The value of a literal such as `0.1lf`.
std::optional<double> double_value(const Token& token);

/// The nearest double to a literal such as `0.1` or `0.1lf`, and the nearest float to one such as `0.1f`.
std::optional<double> written_value(const Token& token);

}  // namespace fragpu::kernel
