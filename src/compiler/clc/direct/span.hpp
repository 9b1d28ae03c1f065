// The values that a word or a bool can have in one launch.
#pragma once

#include <cstdint>
#include <optional>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc::direct {

/// The integers from `least` to `most`, modulo 2^32, that are multiples of 2^zero_bits. So it is the same for
/// an int and a uint, and a sum that wraps and comes back loses nothing. By default it has every word.
struct Span {
    std::int64_t least = INT32_MIN, most = INT32_MAX;  ///< `least` is an int.
    int zero_bits = 0;

    static Span of(ir::Range range, int zero_bits = 0);
    static Span of(std::int64_t value) { return of({value, value}); }

    /// As numbers of that type.
    ir::Range as(ir::Type type) const;

    bool is_single() const { return least == most; }
    bool is(std::int64_t value) const { return least == value && most == value; }
    bool operator==(const Span&) const = default;
};

Span operator+(const Span& a, const Span& b);
Span operator-(const Span& a, const Span& b);
Span operator*(const Span& a, const Span& b);

/// One that holds both.
Span hull(const Span& a, const Span& b, ir::Type type);

/// One that holds all that is in both, unless nothing is.
std::optional<Span> overlap(const Span& a, const Span& b, ir::Type type);

/// A hull that grows in a few long steps, so that it soon holds all the turns of a loop.
Span widened(const Span& before, const Span& after, ir::Type type);

/// Whether it is an operation on words or bools that span_after() takes.
bool is_spanned(const ir::Instruction& operation);

/// From those of its first and last operands. It is no select.
Span span_after(const ir::Instruction& operation, const Span& a, const Span& b);

}  // namespace fragpu::compiler::clc::direct
