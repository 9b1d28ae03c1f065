// The emitter's rules for the values of expressions.
#include <bit>
#include <utility>

#include "compiler/clc/lowering/emitter.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

bool is_logical(Operator op) { return op == Operator::logical_and || op == Operator::logical_or; }

bool is_previous(const Expression& operand) {
    if (operand.kind == Expression::Kind::convert) return is_previous(operand.operands[0]);
    return operand.kind == Expression::Kind::previous;
}

ir::Type signed_like(ir::Type integer) {
    return is_signed(integer) ? integer : static_cast<ir::Type>(static_cast<int>(integer) - 1);
}

}  // namespace

using ir::Op;

/// Nothing for an array, a record or `void`.
Parts Emitter::value(const Expression& expression) {
    using Kind = Expression::Kind;
    if (is_aggregate(expression.type)) {
        aggregate(expression);
        return {};
    }
    const Level level = deeper(expression);
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case Kind::number: return number(expression);
        case Kind::swizzle: return pick(value(operands[0]), expression.lanes);
        case Kind::address: return location_of(place(operands[0])).pointer.parts();
        case Kind::convert: return convert(expression);
        case Kind::unary: return unary(expression);
        case Kind::binary: return binary(expression);
        case Kind::choice: return choice(expression);
        case Kind::comma: value(operands[0]); return value(operands[1]);
        case Kind::assign: return assign(expression);
        case Kind::previous: return previous();
        case Kind::call: return call(expression);
        case Kind::builtin: return builtin(expression);
        case Kind::vector: return join(expression);
        default: return load(place(expression));
    }
}

ir::Value Emitter::condition(const Expression& expression) {
    return truths_of(expression.type, value(expression))[0].low;
}

Pointer Emitter::pointer(const Expression& expression) {
    return Pointer::of(value(expression), expression.type.element->space);
}

Parts Emitter::number(const Expression& number) {
    const Type& type = number.type;
    if (type.is_pointer()) return pointers_.at(word(builder_, number.number), type.element->space).parts();
    return Parts(type.length, numbers_.constant(lane_type(type), number.number));
}

Parts Emitter::convert(const Expression& conversion) {
    const Type& to = conversion.type;
    const Type& from = conversion.operands[0].type;
    Parts parts = value(conversion.operands[0]);
    builder_.locate(conversion.offset);
    if (to.kind == Type::Kind::nothing) return {};
    if (to.is_pointer() && from.is_pointer()) return parts;
    if (to.is_pointer())
        return pointers_.at(numbers_.convert(ir::Type::u32, parts[0]).low, to.element->space).parts();
    if (from.is_pointer() && to.scalar == ir::Type::boolean) return truths_of(from, parts);
    if (from.is_pointer()) parts = {{ir::Type::u32, memory_.pack(from, parts).get(0, 4)}};
    for (Number& lane : parts) lane = numbers_.convert(lane_type(to), lane);
    parts.resize(to.length, Number(parts[0]));
    return parts;
}

Parts Emitter::unary(const Expression& operation) {
    Parts parts = value(operation.operands[0]);
    builder_.locate(operation.offset);
    const bool is_not = operation.op == Operator::logical_not;
    if (is_not) parts = truths_of(operation.operands[0].type, parts);
    for (Number& lane : parts)
        lane = is_not ? verdict(operation.type, builder_.opposite(lane.low))
                      : numbers_.unary(operation.op, lane);
    return parts;
}

Parts Emitter::binary(const Expression& operation) {
    const Operator op = operation.op;
    const Type& type = operation.operands[0].type;
    if (is_logical(op) && !type.is_vector()) return short_circuit(operation);
    // In `a += f()` the call cannot come between the read of `a` and its write.
    const bool is_left_first = !is_previous(operation.operands[0]);
    Parts left = is_left_first ? value(operation.operands[0]) : Parts();
    Parts right = value(operation.operands[1]);
    if (!is_left_first) left = value(operation.operands[0]);
    builder_.locate(operation.offset);
    if (type.is_pointer()) return on_pointer(operation, Pointer::of(left, type.element->space), right);
    if (is_logical(op)) {
        left = truths_of(type, left);
        right = truths_of(type, right);
    }
    for (std::size_t at = 0; at < left.size(); ++at) {
        Number& lane = left[at];
        if (is_logical(op)) {
            lane.low = builder_.op(op == Operator::logical_and ? Op::bit_and : Op::bit_or,
                                   {lane.low, right[at].low});
        } else {
            lane = numbers_.binary(op, lane, right.at(at));
        }
        if (is_logical(op) || is_comparison(op)) lane = verdict(operation.type, lane.low);
    }
    return left;
}

Parts Emitter::short_circuit(const Expression& operation) {
    const bool is_and = operation.op == Operator::logical_and;
    ir::Value holds = condition(operation.operands[0]);
    if (holds->is_constant()) {
        if (holds->is(1) == is_and) holds = condition(operation.operands[1]);
        return {verdict(operation.type, holds)};
    }
    const ir::VariableRef result = ir::new_variable("holds");
    builder_.store(result, builder_.boolean(!is_and));
    when(is_and ? holds : builder_.opposite(holds),
         [&] { builder_.store(result, condition(operation.operands[1])); });
    return {verdict(operation.type, builder_.load(result))};
}

/// Offsets are compared as ints, so that a pointer can walk down to before the start of its object.
Parts Emitter::on_pointer(const Expression& operation, const Pointer& left, const Parts& right) {
    const std::size_t size = size_of(*operation.operands[0].type.element);
    if (!operation.operands[1].type.is_pointer())
        return pointers_.stepped(left, operation.op == Operator::add ? Op::add : Op::subtract, right[0], size)
            .parts();
    const Number first = numbers_.convert(ir::Type::i32, {ir::Type::u32, left.offset});
    const Number second = numbers_.convert(
        ir::Type::i32, {ir::Type::u32, pointers_.offset_beside(left, Pointer::of(right, left.space))});
    const Number result = numbers_.binary(operation.op, first, second);
    if (is_comparison(operation.op)) return {verdict(operation.type, result.low)};
    const Number elements =
        std::has_single_bit(size)
            ? numbers_.binary(Operator::shift_right, result,
                              {ir::Type::i32, builder_.integer(std::countr_zero(size))})
            : numbers_.binary(Operator::divide, result, numbers_.constant(ir::Type::i32, size));
    return {numbers_.convert(operation.type.scalar, elements)};
}

Parts Emitter::choice(const Expression& choice) {
    const std::vector<Expression>& operands = choice.operands;
    if (operands[0].type.is_vector()) {
        const Parts masks = value(operands[0]);
        Parts result = value(operands[1]);
        const Parts others = value(operands[2]);
        for (std::size_t at = 0; at < result.size(); ++at) {
            const Number mask = numbers_.convert(signed_like(masks[at].type), masks[at]);
            const Number is_set = numbers_.binary(Operator::less, mask, numbers_.constant(mask.type, 0));
            result[at] = numbers_.select(is_set.low, result[at], others[at]);
        }
        return result;
    }
    const ir::Value holds = condition(operands[0]);
    if (holds->is_constant()) return value(operands[holds->is(1) ? 1 : 2]);
    const Cells result("chosen", choice.type);
    either(
        holds, [&] { result.store(builder_, value(operands[1])); },
        [&] { result.store(builder_, value(operands[2])); });
    return result.load(builder_);
}

/// C leaves the order open. As with Clang, the place is worked out after the right side.
Parts Emitter::assign(const Expression& assignment) {
    Assignment current{assignment.operands[0]};
    Assignment* const outer = std::exchange(assignment_, &current);
    const Parts after = value(assignment.operands[1]);
    assignment_ = outer;
    store(current.place ? *current.place : place(current.target), after);
    return assignment.number == 1 ? current.before : after;
}

Parts Emitter::previous() {
    Assignment& current = *assignment_;
    current.place = place(current.target);
    current.before = load(*current.place);
    return current.before;
}

Parts Emitter::join(const Expression& vector) {
    Parts lanes;
    for (const Expression& operand : vector.operands) {
        const Parts more = value(operand);
        lanes.insert(lanes.end(), more.begin(), more.end());
    }
    return lanes;
}

/// Padding gives 0.
Parts Emitter::pick(const Parts& vector, const std::vector<std::size_t>& lanes) {
    Parts picked;
    for (const std::size_t lane : lanes)
        picked.push_back(lane < vector.size() ? vector[lane] : numbers_.constant(vector[0].type, 0));
    return picked;
}

/// Whether each lane is not 0, or a pointer is not null.
Parts Emitter::truths_of(const Type& type, const Parts& value) {
    Parts truths = value;
    if (type.is_pointer()) {
        const Pointer given = Pointer::of(value, type.element->space);
        truths = {{ir::Type::u32, pointers_.offset_beside(pointers_.start_of(Objects::null), given)}};
    }
    for (Number& lane : truths) lane = numbers_.convert(ir::Type::boolean, lane);
    return truths;
}

/// What a comparison of that type gives for one lane.
Number Emitter::verdict(const Type& type, ir::Value holds) {
    const Number yes = numbers_.constant(type.scalar, type.is_vector() ? UINT64_MAX : 1);
    return numbers_.select(holds, yes, numbers_.constant(type.scalar, 0));
}

}  // namespace fragpu::compiler::clc::lowering
