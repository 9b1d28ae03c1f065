// The built-ins that test numbers, and those that choose between them.
#include <string>

#include "compiler/clc/builtins/call.hpp"

namespace fragpu::compiler::clc::code {
namespace {

ir::Value has_top_bit(const Numbers& numbers, const Number& integer) {
    const ir::Type type = integer_type(size_of(integer.type), true);
    return numbers.binary(Operator::less, numbers.convert(type, integer), numbers.constant(type, 0)).low;
}

/// The one of `choices` that the low bits of `index` name. Their number is a power of two.
Number chosen_lane(const Numbers& numbers, Parts choices, const Number& index) {
    const Number word = numbers.convert(ir::Type::u32, index);
    for (std::uint64_t bit = 1; choices.size() > 1; bit *= 2) {
        const Number masked = numbers.binary(Operator::bit_and, word, numbers.constant(ir::Type::u32, bit));
        const ir::Value is_set = numbers.convert(ir::Type::boolean, masked).low;
        for (std::size_t at = 0; at < choices.size() / 2; ++at)
            choices[at] = numbers.select(is_set, choices[2 * at + 1], choices[2 * at]);
        choices.resize(choices.size() / 2);
    }
    return choices[0];
}

}  // namespace

Parts relation(const Call& call) {
    const Type& result = call.builtin.result;
    const Number yes = call.numbers.constant(result.scalar, result.is_scalar() ? 1 : UINT64_MAX);
    const Number no = call.numbers.constant(result.scalar, 0);
    const std::string_view name = call.name.stem;
    const std::string routine(name == "isequal"      ? "equal"
                              : name == "isnotequal" ? "notEqual"
                              : name == "isordered"  ? "cl_isordered"
                                                     : name);
    return call.each_lane([&](const Parts& operands) {
        return call.numbers.select(call.numbers.call(ir::Type::boolean, routine, operands).low, yes, no);
    });
}

Parts any_or_all(const Call& call) {
    Number joint = call.scalar(0);
    for (const Number& lane : std::span(call.arguments[0]).subspan(1))
        joint =
            call.numbers.binary(call.name.stem == "any" ? Operator::bit_or : Operator::bit_and, joint, lane);
    return {call.numbers.convert(ir::Type::i32, {ir::Type::boolean, has_top_bit(call.numbers, joint)})};
}

Parts select(const Call& call) {
    const Numbers& numbers = call.numbers;
    return call.each_lane([&](const Parts& x) {
        const bool is_scalar = call.builtin.result.is_scalar();
        return numbers.select(
            is_scalar ? numbers.convert(ir::Type::boolean, x[2]).low : has_top_bit(numbers, x[2]), x[1],
            x[0]);
    });
}

Parts bitselect(const Call& call) {
    const Numbers& numbers = call.numbers;
    const ir::Type type = call.builtin.result.scalar;
    return call.each_lane([&](Parts x) {
        for (Number& each : x)
            each = numbers.of_words(integer_type(size_of(type), false), numbers.words_of(each));
        const Number changes =
            numbers.binary(Operator::bit_and, numbers.binary(Operator::bit_xor, x[0], x[1]), x[2]);
        return numbers.of_words(type, numbers.words_of(numbers.binary(Operator::bit_xor, x[0], changes)));
    });
}

Parts shuffle(const Call& call) {
    Parts choices;
    for (const Parts& vector : call.arguments.first(call.arguments.size() - 1))
        choices.insert(choices.end(), vector.begin(), vector.end());
    Parts results;
    for (const Number& index : call.arguments.back())
        results.push_back(chosen_lane(call.numbers, choices, index));
    return results;
}

}  // namespace fragpu::compiler::clc::code
