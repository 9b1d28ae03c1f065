#include "compiler/clc/direct/span.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "compiler/analysis/ranges.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc::direct {
namespace {

constexpr std::int64_t all_words = std::int64_t{1} << 32U;

Span truth(bool must_hold, bool must_fail) { return Span::of({must_hold ? 1 : 0, must_fail ? 0 : 1}); }

Span compared(ir::Op op, ir::Range a, ir::Range b) {
    if (op == ir::Op::less) return truth(a.most < b.least, a.least >= b.most);
    if (op == ir::Op::less_equal) return truth(a.most <= b.least, a.least > b.most);
    return truth(a == b && a.least == a.most, a.most < b.least || b.most < a.least);
}

Span combined(ir::Op op, const Span& a, const Span& b) {
    if (op == ir::Op::bit_not) return Span::of(1) - a;
    if (op == ir::Op::bit_and) return truth(a.is(1) && b.is(1), a.is(0) || b.is(0));
    if (op == ir::Op::bit_or) return truth(a.is(1) || b.is(1), a.is(0) && b.is(0));
    return a.is_single() && b.is_single() ? Span::of(a.least ^ b.least) : truth(false, false);
}

/// Of an operation whose result depends on which numbers the words stand for.
Span on_numbers(const ir::Instruction& operation, const Span& a, const Span& b) {
    const ir::Range left = a.as(operation.operands.front()->type);
    const ir::Range right = b.as(operation.operands.back()->type);
    if (is_comparison(operation.op)) return compared(operation.op, left, right);
    const bool divides = operation.op == ir::Op::divide || operation.op == ir::Op::remainder;
    const bool shifts = operation.op == ir::Op::shift_left || operation.op == ir::Op::shift_right;
    if ((divides && right.least == 0) || (shifts && (right.least < 0 || right.most > 31))) return {};
    if (operation.op == ir::Op::shift_left && b.is_single()) return a * Span::of(std::int64_t{1} << b.least);
    if (a.is_single() && b.is_single()) {
        const std::array bits{static_cast<std::uint64_t>(left.least),
                              static_cast<std::uint64_t>(right.least)};
        std::size_t steps = 0;
        if (const auto value = ir::value_of(operation, bits, steps))
            return Span::of(static_cast<std::int64_t>(*value));
    }
    const int zero_bits = operation.op == ir::Op::bit_and ? std::max(a.zero_bits, b.zero_bits) : 0;
    return Span::of(range_after(operation.op, operation.type, left, right), zero_bits);
}

}  // namespace

Span Span::of(ir::Range range, int zero_bits) {
    const auto width = static_cast<std::uint64_t>(range.most) - static_cast<std::uint64_t>(range.least);
    if (width == 0) zero_bits = std::countr_zero(static_cast<std::uint32_t>(range.least));
    if (width >= UINT32_MAX) return {.zero_bits = std::min(zero_bits, 32)};
    const std::int64_t least = static_cast<std::int32_t>(range.least);
    return {least, least + static_cast<std::int64_t>(width), std::min(zero_bits, 32)};
}

ir::Range Span::as(ir::Type type) const {
    if (type == ir::Type::i32)
        return most <= INT32_MAX ? ir::Range{least, most} : ir::Range{INT32_MIN, INT32_MAX};
    if (most < 0) return {least + all_words, most + all_words};
    return least >= 0 && most < all_words ? ir::Range{least, most} : ir::Range{0, all_words - 1};
}

Span operator+(const Span& a, const Span& b) {
    return Span::of({a.least + b.least, a.most + b.most}, std::min(a.zero_bits, b.zero_bits));
}

Span operator-(const Span& a, const Span& b) {
    return Span::of({a.least - b.most, a.most - b.least}, std::min(a.zero_bits, b.zero_bits));
}

Span operator*(const Span& a, const Span& b) {
    const ir::Range product =
        range_after(ir::Op::multiply, ir::Type::i64, a.as(ir::Type::i32), b.as(ir::Type::i32));
    return Span::of(product, a.zero_bits + b.zero_bits);
}

Span hull(const Span& a, const Span& b, ir::Type type) {
    if (a == b) return a;
    const ir::Range left = a.as(type), right = b.as(type);
    return Span::of({std::min(left.least, right.least), std::max(left.most, right.most)},
                    std::min(a.zero_bits, b.zero_bits));
}

std::optional<Span> overlap(const Span& a, const Span& b, ir::Type type) {
    const ir::Range left = a.as(type), right = b.as(type);
    const int zero_bits = std::max(a.zero_bits, b.zero_bits);
    const std::int64_t step = std::int64_t{1} << zero_bits;
    const ir::Range both{(std::max(left.least, right.least) + step - 1) & -step,
                         std::min(left.most, right.most) & -step};
    return both.least <= both.most ? std::optional(Span::of(both, zero_bits)) : std::nullopt;
}

/// It stops short of the type's ends first, where one more step would wrap.
Span widened(const Span& before, const Span& after, ir::Type type) {
    constexpr std::int64_t far = std::int64_t{1} << 30U;
    const Span both = hull(before, after, type);
    if (both == before) return before;
    const ir::Range old = before.as(type);
    const ir::Range whole = type == ir::Type::boolean ? ir::Range{0, 1} : whole_range(type);
    ir::Range range = both.as(type);
    if (range.most > old.most) range.most = range.most <= far ? std::min(far, whole.most) : whole.most;
    if (range.least < old.least)
        range.least = range.least >= 0 ? 0 : range.least >= -far ? -far : whole.least;
    return Span::of(range, both.zero_bits);
}

bool is_spanned(const ir::Instruction& operation) {
    const auto is_word = [](ir::Value value) {
        return value->type == ir::Type::boolean || is_narrow(value->type);
    };
    return operation.op >= ir::Op::add && operation.op <= ir::Op::convert && is_word(&operation) &&
           std::ranges::all_of(operation.operands, is_word);
}

Span span_after(const ir::Instruction& operation, const Span& a, const Span& b) {
    if (operation.type == ir::Type::boolean && !is_comparison(operation.op))
        return combined(operation.op, a, b);
    switch (operation.op) {
        case ir::Op::add: return a + b;
        case ir::Op::subtract: return a - b;
        case ir::Op::multiply: return a * b;
        case ir::Op::negate: return Span::of(0) - a;
        case ir::Op::bit_not: return Span::of(-1) - a;
        case ir::Op::convert: return a;
        default: return on_numbers(operation, a, b);
    }
}

}  // namespace fragpu::compiler::clc::direct
