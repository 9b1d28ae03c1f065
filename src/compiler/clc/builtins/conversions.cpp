// convert_T, as_T, and the rounding of halves.
#include "compiler/clc/builtins/call.hpp"

namespace fragpu::compiler::clc::code {
namespace {

bool is_directed(Rounding rounding) {
    return rounding != Rounding::unstated && rounding != Rounding::nearest;
}

/// As shaders/library/cl_conversions.glsl takes it.
Number direction_of(const Call& call) {
    const Rounding rounding = call.name.rounding;
    return {ir::Type::i32, call.numbers.builder().integer(rounding == Rounding::up     ? 1
                                                          : rounding == Rounding::down ? -1
                                                                                       : 0)};
}

/// Of an integer type, without its sign.
int value_bits(ir::Type type) { return bits_of(type) - (is_signed(type) ? 1 : 0); }

/// The nearest integer of that type.
Number saturated_to(const Numbers& numbers, ir::Type type, Number a) {
    const std::uint64_t most = UINT64_MAX >> static_cast<unsigned>(64 - value_bits(type));
    const bool narrows = value_bits(a.type) > value_bits(type);
    if (narrows) a = numbers.call(a.type, "min", {a, numbers.constant(a.type, most)});
    if (is_signed(a.type) && (narrows || !is_signed(type)))
        a = numbers.call(a.type, "max", {a, numbers.constant(a.type, is_signed(type) ? ~most : 0)});
    return numbers.convert(type, a);
}

/// A cast to 32 or 64 bits saturates by itself.
Number integer_of_real(const Call& call, Number a) {
    const Numbers& numbers = call.numbers;
    const ir::Type type = call.name.scalar;
    const Rounding rounding = call.name.rounding;
    if (rounding != Rounding::unstated && rounding != Rounding::to_zero)
        a = numbers.call(a.type,
                         rounding == Rounding::nearest ? "rint"
                         : rounding == Rounding::up    ? "ceil"
                                                       : "floor",
                         {a});
    if (!call.name.saturates || bits_of(type) >= 32) return numbers.convert(type, a);
    return saturated_to(numbers, type, numbers.convert(ir::Type::i32, a));
}

Number real_of(const Call& call, const Number& a) {
    const Numbers& numbers = call.numbers;
    const ir::Type type = call.name.scalar;
    if (!is_directed(call.name.rounding) || size_of(a.type) < size_of(type) || a.type == type)
        return numbers.convert(type, a);
    const Number wide = is_real(a.type) ? a : numbers.convert(integer_type(8, is_signed(a.type)), a);
    return numbers.call(type, type == ir::Type::f32 ? "directed_float" : "directed_double",
                        {wide, direction_of(call)});
}

/// Joins each two unsigned integers into one of twice their size.
Parts joined_pairs(const Numbers& numbers, const Parts& parts) {
    const std::size_t bytes = size_of(parts[0].type);
    const ir::Type type = integer_type(2 * bytes, false);
    Parts joined;
    for (std::size_t at = 0; at < parts.size(); at += 2) {
        const Number high = numbers.binary(Operator::shift_left, numbers.convert(type, parts[at + 1]),
                                           numbers.constant(type, 8 * bytes));
        joined.push_back(numbers.binary(Operator::bit_or, numbers.convert(type, parts[at]), high));
    }
    return joined;
}

/// The opposite.
Parts split_in_two(const Numbers& numbers, const Parts& parts) {
    const std::size_t bytes = size_of(parts[0].type) / 2;
    const ir::Type type = integer_type(bytes, false);
    Parts halves;
    for (const Number& part : parts) {
        halves.push_back(numbers.convert(type, part));
        halves.push_back(numbers.convert(
            type, numbers.binary(Operator::shift_right, part, numbers.constant(part.type, 8 * bytes))));
    }
    return halves;
}

}  // namespace

Parts convert(const Call& call) {
    const ir::Type type = call.name.scalar;
    return call.each_lane([&](const Parts& operands) {
        const Number& a = operands[0];
        if (a.type == ir::Type::boolean) return call.numbers.convert(type, a);
        if (is_real(type)) return real_of(call, a);
        if (is_real(a.type)) return integer_of_real(call, a);
        return call.name.saturates ? saturated_to(call.numbers, type, a) : call.numbers.convert(type, a);
    });
}

Parts reinterpret(const Call& call) {
    const Numbers& numbers = call.numbers;
    const ir::Type type = call.name.scalar;
    Parts parts;
    for (const Number& lane : call.arguments[0])
        parts.push_back(numbers.of_words(integer_type(size_of(lane.type), false), numbers.words_of(lane)));
    if (parts.size() == 3) parts.push_back(numbers.constant(parts[0].type, 0));
    while (size_of(parts[0].type) < size_of(type)) parts = joined_pairs(numbers, parts);
    while (size_of(parts[0].type) > size_of(type)) parts = split_in_two(numbers, parts);
    parts.resize(call.name.lanes);
    for (Number& part : parts) part = numbers.of_words(type, numbers.words_of(part));
    return parts;
}

Number half_of(const Call& call, const Number& real) {
    const Numbers& numbers = call.numbers;
    const Number single =
        real.type == ir::Type::f32 ? real : numbers.call(ir::Type::f32, "sticky_float", {real});
    return is_directed(call.name.rounding)
               ? numbers.call(ir::Type::u16, "directed_float16", {single, direction_of(call)})
               : numbers.call(ir::Type::u16, "to_float16", {single});
}

}  // namespace fragpu::compiler::clc::code
