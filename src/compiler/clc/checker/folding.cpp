#include "compiler/clc/checker/folding.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

Folded fold_as_ir(ir::Op op, ir::Type result, ir::Type type, std::uint64_t a, std::uint64_t b) {
    const ir::Instruction first{.type = type, .number = a};
    const ir::Instruction second{.type = type, .number = b};
    return ir::fold({.op = op, .type = result, .operands = {&first, &second}});
}

bool is_below_zero(ir::Type type, std::uint64_t bits) { return is_signed(type) && bits >> 63U != 0; }

/// The IR divides only unsigned integers.
Folded fold_division(Operator op, ir::Type type, std::uint64_t a, std::uint64_t b) {
    if (b == 0) return std::nullopt;
    const auto signed_as = [](bool negative, std::uint64_t bits) { return negative ? 0 - bits : bits; };
    const bool a_negative = is_below_zero(type, a);
    const bool b_negative = is_below_zero(type, b);
    const std::uint64_t dividend = signed_as(a_negative, a);
    const std::uint64_t divisor = signed_as(b_negative, b);
    return ir::wrapped(type, op == Operator::divide ? signed_as(a_negative != b_negative, dividend / divisor)
                                                    : signed_as(a_negative, dividend % divisor));
}

/// Hosts differ in the sign of a NaN that they make.
Folded with_plain_nan(ir::Type type, Folded bits) {
    if (!bits || !is_real(type) || !std::isnan(ir::real_value(type, *bits))) return bits;
    return type == ir::Type::f32 ? 0x7FC0'0000U : 0x7FF8'0000'0000'0000U;
}

bool fits_integer(ir::Type type, double value) {
    const double end = std::ldexp(1.0, bits_of(type) - (is_signed(type) ? 1 : 0));
    return std::trunc(value) >= (is_signed(type) ? -end : 0) && value < end;
}

Folded fold_place(const Expression& place) {
    if (place.kind == Kind::dereference) return fold_address(place.operands[0]);
    if (place.kind != Kind::member) return std::nullopt;
    const Expression& record = place.operands[0];
    const Folded start = fold_place(record);
    if (!start) return std::nullopt;
    return *start + record.type.record->members[static_cast<std::size_t>(place.number)].offset;
}

bool has_known_address(const Expression& place) {
    if (place.kind == Kind::dereference) return is_known_at_build(place.operands[0]);
    if (place.kind == Kind::member) return has_known_address(place.operands[0]);
    return place.type.space == Space::constant;
}

}  // namespace

Folded fold_operator(Operator op, ir::Type type, std::uint64_t a, std::uint64_t b) {
    const auto compute = [&](ir::Op how) { return with_plain_nan(type, fold_as_ir(how, type, type, a, b)); };
    const auto compare = [type](ir::Op how, std::uint64_t left, std::uint64_t right) {
        return fold_as_ir(how, ir::Type::i32, type, left, right);
    };
    if (op == Operator::shift_left || op == Operator::shift_right)
        b %= static_cast<std::uint64_t>(bits_of(type));
    switch (op) {
        case Operator::add: return compute(ir::Op::add);
        case Operator::subtract: return compute(ir::Op::subtract);
        case Operator::multiply: return compute(ir::Op::multiply);
        case Operator::divide:
        case Operator::remainder:
            return is_real(type) ? compute(ir::Op::divide) : fold_division(op, type, a, b);
        case Operator::bit_and: return compute(ir::Op::bit_and);
        case Operator::bit_or: return compute(ir::Op::bit_or);
        case Operator::bit_xor: return compute(ir::Op::bit_xor);
        case Operator::shift_left: return compute(ir::Op::shift_left);
        case Operator::shift_right: return compute(ir::Op::shift_right);
        case Operator::less: return compare(ir::Op::less, a, b);
        case Operator::less_equal: return compare(ir::Op::less_equal, a, b);
        case Operator::greater: return compare(ir::Op::less, b, a);
        case Operator::greater_equal: return compare(ir::Op::less_equal, b, a);
        case Operator::equal: return compare(ir::Op::equal, a, b);
        case Operator::not_equal: return compare(ir::Op::equal, a, b) == 0U ? 1U : 0U;
        case Operator::negate: return fold_as_ir(ir::Op::negate, type, type, a, a);
        case Operator::bit_not: return ir::wrapped(type, ~a);
        default: return std::nullopt;
    }
}

Folded fold_conversion(ir::Type to, ir::Type from, std::uint64_t bits) {
    if (to == ir::Type::boolean)
        return (is_real(from) ? ir::real_value(from, bits) != 0 : bits != 0) ? 1U : 0U;
    if (is_real(from) && !is_real(to) && !fits_integer(to, ir::real_value(from, bits))) return std::nullopt;
    return fold_as_ir(ir::Op::convert, to, from, bits, bits);
}

Folded fold_address(const Expression& pointer) {
    if (pointer.kind == Kind::number) return pointer.number;
    if (pointer.kind == Kind::address) return fold_place(pointer.operands[0]);
    if (pointer.kind == Kind::convert && pointer.operands[0].type.is_pointer())
        return fold_address(pointer.operands[0]);
    if (pointer.kind != Kind::binary || pointer.op != Operator::add) return std::nullopt;
    const Expression& count = pointer.operands[1];
    const Folded start = count.kind == Kind::number ? fold_address(pointer.operands[0]) : std::nullopt;
    return start ? Folded(*start + count.number * size_of(*pointer.type.element)) : std::nullopt;
}

bool is_known_at_build(const Expression& value) {
    switch (value.kind) {
        case Kind::address: return has_known_address(value.operands[0]);
        case Kind::variable:
        case Kind::literal: return value.type.space == Space::constant && value.variable->initial;
        case Kind::dereference:
        case Kind::assign:
        case Kind::call:
        case Kind::builtin: return false;
        default: return std::ranges::all_of(value.operands, is_known_at_build);
    }
}

}  // namespace fragpu::compiler::clc::checker
