#include "compiler/ir/arithmetic.hpp"

#include <algorithm>

#include "compiler/ir/evaluate.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::ir {
namespace {

std::string_view soft_routine(Op op) {
    switch (op) {
        case Op::add: return "soft_add";
        case Op::subtract: return "soft_subtract";
        case Op::multiply: return "soft_multiply";
        case Op::divide: return "soft_divide";
        case Op::negate: return "soft_negate";
        case Op::absolute: return "soft_abs";
        case Op::floor: return "soft_floor";
        case Op::trunc: return "soft_trunc";
        case Op::sqrt: return "soft_sqrt";
        case Op::less: return "soft_less";
        case Op::less_equal: return "soft_less_equal";
        case Op::equal: return "soft_equal";
        default: return "";
    }
}

bool are_constants(const Values& values) {
    return std::ranges::all_of(values, [](Value each) { return each->is_constant(); });
}

}  // namespace

Value Arithmetic::op(Op op, const Values& operands) {
    const Type type = operands[0]->type;
    if (type == Type::f64 && routines_.doubles_are_soft() && !are_constants(operands)) {
        if (op == Op::keep) return operands[0];
        if (op == Op::fma)
            return this->op(Op::add, {this->op(Op::multiply, {operands[0], operands[1]}), operands[2]});
        if (!soft_routine(op).empty()) return call(soft_routine(op), operands);
    }
    if (is_integer(type) && (op == Op::divide || op == Op::remainder))
        return call(op == Op::divide ? "quotient_of" : "remainder_of", operands);
    if (guarded_ && math_ == Math::accurate && type == Type::f32 && op == Op::divide &&
        !are_constants(operands))
        return call("quotient_of", operands);
    if (guarded_ && (op == Op::shift_left || op == Op::shift_right)) {
        const Value count = builder_.convert(Type::u32, operands[1]);
        return call(op == Op::shift_left ? "shifted_left" : "shifted_right", {operands[0], count});
    }
    return builder_.op(op, operands);
}

Value Arithmetic::convert(Type type, Value value) {
    const Type from = value->type;
    if (from == type) return value;
    if (type == Type::boolean) return builder_.opposite(op(Op::equal, {value, builder_.zero(from)}));
    if (from == Type::boolean) {
        const Value one = is_real(type) ? builder_.real(type, 1) : builder_.integer(type, 1);
        return builder_.select(value, one, builder_.zero(type));
    }
    if (routines_.doubles_are_soft() && type == Type::f64 && !value->is_constant())
        return call("soft_from", {value});
    if (routines_.doubles_are_soft() && from == Type::f64)
        return call(type == Type::f32   ? "soft_to_float"
                    : type == Type::i32 ? "soft_to_int"
                                        : "soft_to_uint",
                    {value});
    if (guarded_ && is_real(from) && is_integer(type))
        return call(type == Type::i32 ? "to_int" : "to_uint", {value});
    if (guarded_ && from == Type::u32 && type == Type::f32) return call("to_float", {value});
    return builder_.convert(type, value);
}

Values call_routine(Builder& builder, const Function& function, const Values& arguments) {
    constexpr std::size_t small = 32;  // All of operators.glsl is, so that ranges can fold its guards.
    if (are_constants(arguments)) {
        Bits bits;
        for (const Value argument : arguments) bits.push_back(argument->number);
        std::size_t steps = 0;
        const std::optional<Bits> known = evaluate(function, bits, steps);
        builder.count_work(steps);
        if (known) {
            Values results;
            for (const Value result : function.results)
                results.push_back(builder.constant(result->type, (*known)[results.size()]));
            return results;
        }
    }
    const auto own_size = function.body.size();
    if (function.results.size() != 1 || (own_size <= small && !contains(function.body, Op::loop)))
        return Rewriter(builder).expand(function, arguments);
    return {builder.add(
        {.op = Op::apply, .type = function.results[0]->type, .operands = arguments, .function = &function})};
}

}  // namespace fragpu::compiler::ir
