// The kernel language's arithmetic on the host, written from the manual and sharing nothing with the
// compiler. The operands of each function have one type, except for shifts and bit fields.
#pragma once

#include <cstdint>

#include "conformance/generated/types.hpp"

namespace fragpu::generated {

/// Thrown where the language allows more than one result: by a denormal, by a product that may be fused, or
/// by the bits of a zero or a NaN.
struct Unspecified {};

Cell truth(bool value);
/// The low 32 bits, as an int or a uint.
Cell wrapped(Scalar scalar, std::int64_t whole);
/// The nearest float or double.
Cell rounded(Scalar scalar, double number);
std::int64_t whole_of(Cell integer);
Cell convert(Cell cell, Scalar scalar);

Cell add(Cell a, Cell b);
Cell subtract(Cell a, Cell b);
Cell multiply(Cell a, Cell b);
/// Floats are exact only where `b` is zero or a power of two.
Cell divide(Cell a, Cell b);
Cell negate(Cell a);
/// `%` and fmod().
Cell truncated_remainder(Cell a, Cell b);
/// mod() and imod().
Cell floored_remainder(Cell a, Cell b);
/// The products are summed in an order that the driver chooses, so every order must be exact.
Cell dot_product(const Value& a, const Value& b);

Cell shift_left(Cell a, Cell count);
Cell shift_right(Cell a, Cell count);
Cell count_bits(Cell a);
Cell lowest_bit(Cell a);
Cell highest_bit(Cell a);
Cell reverse_bits(Cell a);
Cell extract_bits(Cell a, Cell offset, Cell count);
Cell insert_bits(Cell base, Cell insert, Cell offset, Cell count);
/// The same 32 bits as another type.
Cell reinterpret(Cell a, Scalar scalar);

/// NaN if an operand is.
Cell minimum(Cell a, Cell b);
Cell maximum(Cell a, Cell b);
Cell absolute(Cell a);
Cell sign_of(Cell a);

}  // namespace fragpu::generated
