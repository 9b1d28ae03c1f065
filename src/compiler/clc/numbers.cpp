#include "compiler/clc/numbers.hpp"

#include <algorithm>

#include "compiler/analysis/ranges.hpp"
#include "compiler/ir/evaluate.hpp"
#include "support/fail.hpp"

namespace fragpu::compiler::clc {
namespace {

using ir::Op;

constexpr bool has_two_words(ir::Type type) { return is_integer(type) && !is_narrow(type); }

/// Of `>` and `>=` it is that of `<` and `<=`, and of `!=` that of `==`.
Op operation_of(Operator op) {
    switch (op) {
        case Operator::add: return Op::add;
        case Operator::subtract: return Op::subtract;
        case Operator::multiply: return Op::multiply;
        case Operator::divide: return Op::divide;
        case Operator::remainder: return Op::remainder;
        case Operator::bit_and: return Op::bit_and;
        case Operator::bit_or: return Op::bit_or;
        case Operator::bit_xor: return Op::bit_xor;
        case Operator::shift_left: return Op::shift_left;
        case Operator::shift_right: return Op::shift_right;
        case Operator::less:
        case Operator::greater: return Op::less;
        case Operator::less_equal:
        case Operator::greater_equal: return Op::less_equal;
        default: return Op::equal;
    }
}

ir::Arithmetic arithmetic_of(const Numbers& numbers) {
    return {numbers.builder(), numbers.library(), true, numbers.math()};
}

/// The number of that type which has the low bits of `value`, which is of the type that holds it.
Number cut_to(ir::Builder& builder, ir::Type type, ir::Value value) {
    if (!is_integer(type) || bits_of(type) == 32) return {type, value};
    const ir::Range whole = whole_range(type);
    if (value->range.least >= whole.least && value->range.most <= whole.most) return {type, value};
    if (!is_signed(type)) return {type, builder.op(Op::bit_and, {value, builder.integer(whole.most)})};
    const ir::Value spare = builder.integer(32 - bits_of(type));
    return {type, builder.op(Op::shift_right, {builder.op(Op::shift_left, {value, spare}), spare})};
}

/// A u32 that is all ones if the i32 is negative, and else 0.
ir::Value sign_word(ir::Builder& builder, ir::Value value) {
    return builder.convert(ir::Type::u32, builder.op(Op::shift_right, {value, builder.integer(31)}));
}

/// The i32 that a 64-bit integer is known to equal, if it is taken as signed, or else null.
ir::Value as_known_int(ir::Builder& builder, const Number& a) {
    const ir::Value low = builder.convert(ir::Type::i32, a.low);
    return a.high == sign_word(builder, low) ? low : nullptr;
}

ir::Value compare_wide(ir::Builder& builder, Op op, const Number& a, const Number& b) {
    if (a.high == b.high) return builder.op(op, {a.low, b.low});
    if (is_signed(a.type)) {
        const ir::Value left = as_known_int(builder, a);
        const ir::Value right = as_known_int(builder, b);
        if (left != nullptr && right != nullptr) return builder.op(op, {left, right});
    }
    const ir::Value by_low = builder.op(op, {a.low, b.low});
    const ir::Value holds = builder.both(builder.op(Op::equal, {a.high, b.high}), by_low);
    if (op == Op::equal) return holds;
    const ir::Type top = is_signed(a.type) ? ir::Type::i32 : ir::Type::u32;
    return builder.either(builder.op(Op::less, {builder.convert(top, a.high), builder.convert(top, b.high)}),
                          holds);
}

/// Where the high words turn out to be 0, only a division of the low ones is left.
Number divide_wide(const Numbers& numbers, Op op, const Number& a, const Number& b) {
    ir::Builder& builder = numbers.builder();
    const ir::Value zero = builder.zero(ir::Type::u32);
    const ir::Value are_small = builder.op(Op::equal, {builder.op(Op::bit_or, {a.high, b.high}), zero});
    const Number small{a.type, arithmetic_of(numbers).op(op, {a.low, b.low}), zero};
    if (are_small->is(1)) return small;
    return numbers.select(are_small, small,
                          numbers.call(a.type, op == Op::divide ? "pair_divide" : "pair_remainder", {a, b}));
}

/// The low word is a plain operation on low words, and the high one is written so that ranges can fold it.
Number on_wide(const Numbers& numbers, Op op, const Number& a, const Number& b) {
    ir::Builder& builder = numbers.builder();
    if (op == Op::divide || op == Op::remainder) return divide_wide(numbers, op, a, b);
    if (op == Op::shift_left || op == Op::shift_right) {
        const Number count{ir::Type::u64,
                           builder.op(Op::bit_and, {b.low, builder.integer(ir::Type::u32, 63)}),
                           builder.zero(ir::Type::u32)};
        return numbers.call(a.type, op == Op::shift_left ? "pair_shift_left" : "pair_shift_right",
                            {a, count});
    }
    const ir::Value low = builder.op(op, {a.low, b.low});
    if (op == Op::multiply) {
        const ir::Value crossed =
            builder.op(Op::add, {builder.op(op, {a.low, b.high}), builder.op(op, {a.high, b.low})});
        return {a.type, low, builder.op(Op::add, {builder.op(Op::high_product, {a.low, b.low}), crossed})};
    }
    const ir::Value high = builder.op(op, {a.high, b.high});
    if (op != Op::add && op != Op::subtract) return {a.type, low, high};
    const ir::Value room =
        op == Op::add ? builder.op(Op::subtract, {builder.integer(ir::Type::u32, -1), a.low}) : a.low;
    const ir::Value carry =
        arithmetic_of(numbers).convert(ir::Type::u32, builder.op(Op::less, {room, b.low}));
    return {a.type, low, builder.op(op, {high, carry})};
}

Number real_of_wide(const Numbers& numbers, ir::Type type, const Number& a) {
    if (a.high->is(0)) return numbers.convert(type, {ir::Type::u32, a.low});
    if (const ir::Value known = is_signed(a.type) ? as_known_int(numbers.builder(), a) : nullptr)
        return numbers.convert(type, {ir::Type::i32, known});
    return numbers.call(type, type == ir::Type::f32 ? "nearest_float" : "nearest_double", {a});
}

/// What OpenCL C calls a type of the library. Vectors are nothing to it.
ir::Type scalar_of(const compiler::Type& type) {
    if (!type.is_integer_pair()) return type.is_scalar() ? ir_type(type.scalar) : ir::Type::none;
    return type == value_type_of(ElementType::int64) ? ir::Type::i64 : ir::Type::u64;
}

}  // namespace

Number Numbers::constant(ir::Type type, std::uint64_t bits) const {
    if (!has_two_words(type)) return {type, builder_.constant(held_as(type), ir::wrapped(type, bits))};
    return {type, builder_.constant(ir::Type::u32, bits & UINT32_MAX),
            builder_.constant(ir::Type::u32, bits >> 32U)};
}

Number Numbers::unary(Operator op, const Number& a) const {
    const Op operation = op == Operator::negate ? Op::negate : Op::bit_not;
    if (is_real(a.type)) return {a.type, arithmetic_of(*this).op(operation, {a.low})};
    if (op == Operator::negate) return binary(Operator::subtract, constant(a.type, 0), a);
    const ir::Value low = builder_.op(operation, {a.low});
    return has_two_words(a.type) ? Number{a.type, low, builder_.op(operation, {a.high})}
                                 : cut_to(builder_, a.type, low);
}

Number Numbers::binary(Operator op, const Number& a, const Number& b) const {
    const Op operation = operation_of(op);
    if (is_comparison(op)) {
        const bool swaps = op == Operator::greater || op == Operator::greater_equal;
        const Number& left = swaps ? b : a;
        const Number& right = swaps ? a : b;
        const ir::Value holds = has_two_words(a.type)
                                    ? compare_wide(builder_, operation, left, right)
                                    : arithmetic_of(*this).op(operation, {left.low, right.low});
        return {ir::Type::boolean, op == Operator::not_equal ? builder_.opposite(holds) : holds};
    }
    if (has_two_words(a.type)) return on_wide(*this, operation, a, b);
    if (operation != Op::shift_left && operation != Op::shift_right)
        return cut_to(builder_, a.type, arithmetic_of(*this).op(operation, {a.low, b.low}));
    const ir::Value count =
        builder_.op(Op::bit_and, {b.low, builder_.integer(b.low->type, bits_of(a.type) - 1)});
    return cut_to(builder_, a.type, builder_.op(operation, {a.low, count}));
}

Number Numbers::convert(ir::Type type, const Number& a) const {
    if (a.type == type) return a;
    if (has_two_words(a.type)) {
        if (has_two_words(type)) return {type, a.low, a.high};
        if (is_real(type)) return real_of_wide(*this, type, a);
        const ir::Value word = type == ir::Type::boolean ? builder_.op(Op::bit_or, {a.low, a.high}) : a.low;
        return convert(type, {ir::Type::u32, word});
    }
    if (has_two_words(type) && is_real(a.type))
        return call(type, is_signed(type) ? "to_int64" : "to_uint64", {a});
    const ir::Value low = arithmetic_of(*this).convert(held_as(type), a.low);
    if (!has_two_words(type)) return cut_to(builder_, type, low);
    return {type, low, is_signed(a.type) ? sign_word(builder_, a.low) : builder_.zero(ir::Type::u32)};
}

Number Numbers::select(ir::Value condition, const Number& yes, const Number& no) const {
    const ir::Value low = builder_.select(condition, yes.low, no.low);
    return {yes.type, low, has_two_words(yes.type) ? builder_.select(condition, yes.high, no.high) : nullptr};
}

ir::Values Numbers::words_of(const Number& a) const {
    if (has_two_words(a.type)) return {a.low, a.high};
    if (a.type == ir::Type::f64)
        return {builder_.op(Op::low_word, {a.low}), builder_.op(Op::high_word, {a.low})};
    if (a.type == ir::Type::f32) return {builder_.bitcast(ir::Type::u32, a.low)};
    const ir::Type bits = a.type == ir::Type::i8    ? ir::Type::u8
                          : a.type == ir::Type::i16 ? ir::Type::u16
                                                    : a.type;
    return {convert(ir::Type::u32, convert(bits, a)).low};
}

Number Numbers::of_words(ir::Type type, const ir::Values& words) const {
    if (has_two_words(type)) return {type, words[0], words[1]};
    if (type == ir::Type::f64) return {type, builder_.op(Op::of_words, {words[0], words[1]})};
    if (type == ir::Type::f32) return {type, builder_.bitcast(type, words[0])};
    return convert(type, {ir::Type::u32, words[0]});
}

Number Numbers::call(ir::Type result, const std::string& name, const std::vector<Number>& arguments) const {
    const auto fits = [](const Number& argument, const Formal& formal) {
        const ir::Type taken = has_two_words(argument.type) ? argument.type : held_as(argument.type);
        return !formal.is_out && scalar_of(formal.type) == taken;
    };
    ir::Values scalars;
    for (const Number& argument : arguments) {
        scalars.push_back(argument.low);
        if (has_two_words(argument.type)) scalars.push_back(argument.high);
    }
    for (const Overload* overload : library_.overloads(name, true)) {
        if (!std::equal(arguments.begin(), arguments.end(), overload->formals.begin(),
                        overload->formals.end(), fits))
            continue;
        const ir::Values given = library_.call(builder_, *overload, scalars, math_ == Math::fast);
        return convert(result,
                       {scalar_of(overload->result.type), given[0], given.size() > 1 ? given[1] : nullptr});
    }
    fail(Errc::compile_failed, "this is a bug in fragpu's compiler: its library lacks ", name);
}

}  // namespace fragpu::compiler::clc
