#include "conformance/generated/arithmetic.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

namespace fragpu::generated {
namespace {

std::uint32_t word_of(Cell integer) { return static_cast<std::uint32_t>(whole_of(integer)); }

bool fits_a_float(double number) { return std::isnan(number) || static_cast<float>(number) == number; }

Cell saturated(Scalar scalar, double number) {
    if (std::isnan(number)) return {scalar, 0};
    const double least = scalar == Scalar::int32 ? INT32_MIN : 0;
    const double most = scalar == Scalar::int32 ? double{INT32_MAX} : double{UINT32_MAX};
    return wrapped(scalar, static_cast<std::int64_t>(std::clamp(number, least, most)));
}

/// A product or a quotient. That of two floats is exact as a double; that of other doubles may not be.
Cell scaled(Cell a, Cell b, double number) {
    Cell result = rounded(a.scalar, number);
    const bool is_exact =
        fits_a_float(a.number) && fits_a_float(b.number) && (std::isnan(number) || result.number == number);
    result.is_rounded_product = !is_exact || a.is_rounded_product || b.is_rounded_product;
    return result;
}

bool shifts_every_bit_out(Cell count) { return count.number < 0 || count.number > 31; }

std::int64_t low_bits(Cell count) { return (std::int64_t{1} << whole_of(count)) - 1; }

}  // namespace

Cell truth(bool value) { return {Scalar::boolean, value ? 1.0 : 0.0}; }

Cell wrapped(Scalar scalar, std::int64_t whole) {
    if (scalar == Scalar::int32) return {scalar, static_cast<double>(static_cast<std::int32_t>(whole))};
    return {scalar, static_cast<double>(static_cast<std::uint32_t>(whole))};
}

Cell rounded(Scalar scalar, double number) {
    const bool is_single = scalar == Scalar::float32;
    if (number != 0 && std::abs(number) < (is_single ? FLT_MIN : DBL_MIN)) throw Unspecified();
    return {scalar, is_single ? static_cast<float>(number) : number};
}

std::int64_t whole_of(Cell integer) { return static_cast<std::int64_t>(integer.number); }

Cell convert(Cell cell, Scalar scalar) {
    if (scalar == Scalar::boolean) return truth(cell.number != 0);
    if (is_real(scalar)) return {scalar, rounded(scalar, cell.number).number, cell.is_rounded_product};
    return is_real(cell.scalar) ? saturated(scalar, cell.number) : wrapped(scalar, whole_of(cell));
}

Cell add(Cell a, Cell b) {
    if (is_integer(a.scalar)) return wrapped(a.scalar, whole_of(a) + whole_of(b));
    if (a.is_rounded_product || b.is_rounded_product) throw Unspecified();
    return rounded(a.scalar, a.number + b.number);
}

Cell subtract(Cell a, Cell b) { return add(a, negate(b)); }

Cell multiply(Cell a, Cell b) {
    if (is_real(a.scalar)) return scaled(a, b, a.number * b.number);
    return wrapped(a.scalar, word_of(a) * word_of(b));
}

Cell divide(Cell a, Cell b) {
    if (is_real(a.scalar)) return scaled(a, b, a.number / b.number);
    return wrapped(a.scalar, b.number == 0 ? 0 : whole_of(a) / whole_of(b));
}

Cell negate(Cell a) {
    if (is_integer(a.scalar)) return wrapped(a.scalar, -whole_of(a));
    return {a.scalar, -a.number, a.is_rounded_product};
}

Cell truncated_remainder(Cell a, Cell b) {
    if (is_integer(a.scalar)) return b.number == 0 ? a : wrapped(a.scalar, whole_of(a) % whole_of(b));
    return rounded(a.scalar, std::fmod(a.number, b.number));
}

Cell floored_remainder(Cell a, Cell b) {
    if (std::isinf(b.number)) throw Unspecified();
    const Cell rest = truncated_remainder(a, b);
    const bool has_other_sign = (rest.number < 0 && b.number > 0) || (rest.number > 0 && b.number < 0);
    return has_other_sign ? add(rest, b) : rest;
}

Cell dot_product(const Value& a, const Value& b) {
    Cell sum{a[0].scalar};
    for (std::size_t at = 0; at < a.size(); ++at) {
        const Cell product = multiply(a[at], b[at]);
        const double units = product.number * 256;
        if (std::isfinite(units) && (units != std::floor(units) || std::abs(units) > 0x1p22))
            throw Unspecified();
        sum = add(sum, product);
    }
    return sum;
}

Cell shift_left(Cell a, Cell count) {
    return wrapped(a.scalar, shifts_every_bit_out(count) ? 0 : word_of(a) << word_of(count));
}

Cell shift_right(Cell a, Cell count) {
    return wrapped(a.scalar, whole_of(a) >> (shifts_every_bit_out(count) ? 32 : word_of(count)));
}

Cell count_bits(Cell a) { return wrapped(Scalar::int32, std::popcount(word_of(a))); }

Cell lowest_bit(Cell a) { return wrapped(Scalar::int32, a.number == 0 ? -1 : std::countr_zero(word_of(a))); }

Cell highest_bit(Cell a) {
    return wrapped(Scalar::int32, 31 - std::countl_zero(a.number < 0 ? ~word_of(a) : word_of(a)));
}

Cell reverse_bits(Cell a) {
    std::int64_t reversed = 0;
    for (int bit = 0; bit < 32; ++bit) reversed = reversed << 1 | (whole_of(a) >> bit & 1);
    return wrapped(a.scalar, reversed);
}

Cell extract_bits(Cell a, Cell offset, Cell count) {
    const std::int64_t field = whole_of(a) >> whole_of(offset) & low_bits(count);
    const bool is_negative = a.scalar == Scalar::int32 && field > low_bits(count) / 2;
    return wrapped(a.scalar, is_negative ? field | ~low_bits(count) : field);
}

Cell insert_bits(Cell base, Cell insert, Cell offset, Cell count) {
    const std::int64_t field = (whole_of(insert) & low_bits(count)) << whole_of(offset);
    return wrapped(base.scalar, (whole_of(base) & ~(low_bits(count) << whole_of(offset))) | field);
}

Cell reinterpret(Cell a, Scalar scalar) {
    if (is_integer(a.scalar)) return rounded(scalar, std::bit_cast<float>(word_of(a)));
    if (a.number == 0 || std::isnan(a.number)) throw Unspecified();
    return wrapped(scalar, std::bit_cast<std::uint32_t>(static_cast<float>(a.number)));
}

Cell minimum(Cell a, Cell b) { return std::isnan(a.number) || a.number < b.number ? a : b; }

Cell maximum(Cell a, Cell b) { return std::isnan(a.number) || a.number > b.number ? a : b; }

Cell absolute(Cell a) { return a.number < 0 ? negate(a) : a; }

Cell sign_of(Cell a) {
    if (std::isnan(a.number)) throw Unspecified();
    return {a.scalar, a.number > 0 ? 1.0 : a.number < 0 ? -1.0 : 0.0};
}

}  // namespace fragpu::generated
