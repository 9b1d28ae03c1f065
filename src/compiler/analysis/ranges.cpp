#include "compiler/analysis/ranges.hpp"

#include <algorithm>
#include <bit>

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Range;

Range product_range(Range a, Range b) {
    if (a.most > INT32_MAX && b.most > INT32_MAX) return {};
    const auto [least, most] =
        std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
    return {least, most};
}

std::int64_t high_word_of(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b) >> 32U);
}

/// As if the operation did not wrap. All its operands that matter are integers of up to 32 bits.
Range exact_range(Op op, Range a, Range b) {
    const bool is_count = b.least >= 0 && b.most < 32;
    switch (op) {
        case Op::add: return {a.least + b.least, a.most + b.most};
        case Op::subtract: return {a.least - b.most, a.most - b.least};
        case Op::negate: return {-a.most, -a.least};
        case Op::multiply: return product_range(a, b);
        case Op::divide: return b.least > 0 ? Range{a.least / b.most, a.most / b.least} : Range{};
        case Op::remainder: return b.least > 0 ? Range{0, std::min(a.most, b.most - 1)} : Range{};
        case Op::minimum: return {std::min(a.least, b.least), std::min(a.most, b.most)};
        case Op::maximum: return {std::max(a.least, b.least), std::max(a.most, b.most)};
        case Op::select: return {std::min(a.least, b.least), std::max(a.most, b.most)};
        case Op::high_product: return {high_word_of(a.least, b.least), high_word_of(a.most, b.most)};
        case Op::convert: return a;
        case Op::bit_and:
            return {a.least < 0 && b.least < 0 ? INT64_MIN : 0,
                    std::min(a.least < 0 ? INT64_MAX : a.most, b.least < 0 ? INT64_MAX : b.most)};
        case Op::bit_or:
        case Op::bit_xor: {
            if (a.least < 0 || b.least < 0) return {};
            const std::uint64_t beyond =
                std::bit_ceil(static_cast<std::uint64_t>(std::max(a.most, b.most)) + 1);
            return {0, static_cast<std::int64_t>(beyond) - 1};
        }
        case Op::shift_left:
            return is_count ? product_range(a, {std::int64_t{1} << b.least, std::int64_t{1} << b.most})
                            : Range{};
        case Op::shift_right:
            if (!is_count) return {};
            return {std::min(a.least >> b.least, a.least >> b.most),
                    std::max(a.most >> b.least, a.most >> b.most)};
        default: return {};
    }
}

int zero_bits_of(const ir::Instruction& operation) {
    const int a = operation.operands[operation.op == Op::select ? 1 : 0]->zero_bits;
    const ir::Value last = operation.operands.back();
    switch (operation.op) {
        case Op::add:
        case Op::subtract:
        case Op::select: return std::min(a, last->zero_bits);
        case Op::multiply: return a + last->zero_bits;
        case Op::bit_and: return std::max(a, last->zero_bits);
        case Op::convert: return a;
        case Op::shift_left: return last->is_constant() ? a + static_cast<int>(last->number & 31U) : 0;
        case Op::shift_right: return last->is_constant() ? a - static_cast<int>(last->number & 31U) : 0;
        default: return 0;
    }
}

Range fitted(Range range, ir::Type type) {
    const Range whole = whole_range(type);
    return range.least < whole.least || range.most > whole.most ? whole : range;
}

}  // namespace

Range whole_range(ir::Type type) {
    if (!is_narrow(type)) return {};
    const std::int64_t count = std::int64_t{1} << bits_of(type);
    return is_signed(type) ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1};
}

Range range_after(Op op, ir::Type type, Range a, Range b) { return fitted(exact_range(op, a, b), type); }

void work_out_range(ir::Instruction& instruction) {
    if (!is_narrow(instruction.type)) return;
    Range& range = instruction.range;
    if (instruction.is_constant()) {
        range = {instruction.integer(), instruction.integer()};
        instruction.zero_bits = std::countr_zero(instruction.number);
    } else if (instruction.op >= Op::add && instruction.op <= Op::convert) {
        const bool follows = is_narrow(instruction.operands.back()->type);
        const Range first = instruction.operands[instruction.op == Op::select ? 1 : 0]->range;
        range = follows ? exact_range(instruction.op, first, instruction.operands.back()->range) : Range{};
        instruction.zero_bits = follows ? zero_bits_of(instruction) : 0;
    } else if ((instruction.op == Op::size || instruction.op == Op::extent) && range == Range{}) {
        range = {0, INT32_MAX};
    }
    range = fitted(range, instruction.type);
    instruction.zero_bits = std::clamp(instruction.zero_bits, 0, bits_of(instruction.type));
}

}  // namespace fragpu::compiler
