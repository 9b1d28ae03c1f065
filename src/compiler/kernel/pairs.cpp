#include "compiler/kernel/pairs.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "compiler/kernel/bare_expression.hpp"
#include "compiler/kernel/calls.hpp"
#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/operators.hpp"
#include "compiler/kernel/places.hpp"

namespace fragpu::compiler {
namespace {

/// Conversions go up this order.
std::optional<int> rank_among_numbers(const Type& type) {
    if (type.is_integer_pair()) return type == value_type_of(ElementType::int64) ? 2 : 3;
    if (type.is_complex()) return type.scalar == Scalar::float32 ? 6 : 7;
    if (!type.is_scalar() || type.holds(Scalar::boolean)) return std::nullopt;
    return type.holds(Scalar::int32) ? 0 : type.holds_integers() ? 1 : type.holds_doubles() ? 5 : 4;
}

Operand from_library(Context& context, const std::string& name, std::size_t offset, Operands arguments) {
    Token token;
    token.text = name;
    token.offset = offset;
    return call(context, context.library.overloads(name, true), token, std::move(arguments));
}

ir::Values constant_words(ir::Builder& builder, std::uint64_t bits) {
    return {builder.constant(ir::Type::u32, bits & UINT32_MAX), builder.constant(ir::Type::u32, bits >> 32U)};
}

ir::Values words_of_integer(Context& context, Operand operand) {
    ir::Builder& builder = context.builder;
    if (operand.exact && operand.scalars.empty()) {  // A literal that no int holds.
        if (std::abs(*operand.exact) >= 0x1p53)
            context.source.fail_at(operand.offset, "so large an integer needs the suffix L or UL");
        return constant_words(builder, static_cast<std::uint64_t>(static_cast<std::int64_t>(*operand.exact)));
    }
    const ir::Value value = scalars_of(context, operand)[0];
    const ir::Value high = value->type == ir::Type::i32
                               ? builder.op(ir::Op::shift_right, {value, builder.integer(31)})
                               : builder.zero(ir::Type::u32);
    return {context.arithmetic.convert(ir::Type::u32, value), builder.convert(ir::Type::u32, high)};
}

ir::Values to_complex(Context& context, Operand operand, Scalar part) {
    if (operand.type.is_complex()) return converted(context, std::move(operand), part);
    const std::size_t offset = operand.offset;
    return {construct(context, numbers(part), {std::move(operand)}, offset).scalars[0],
            context.builder.zero(ir_type(part))};
}

ir::Values from_integer_pair(Context& context, Operand operand, const Type& to) {
    const std::size_t offset = operand.offset;
    if (to.holds_reals())
        return from_library(context, to.holds_doubles() ? "nearest_double" : "nearest_float", offset,
                            {std::move(operand)})
            .scalars;
    ir::Values words = scalars_of(context, operand);
    if (to.is_integer_pair()) return words;
    const ir::Value word = to.holds_integers() ? words[0] : context.builder.op(ir::Op::bit_or, words);
    return {context.arithmetic.convert(ir_type(to.scalar), word)};
}

/// The library's name for an operator.
std::string routine_for(std::string_view op, bool is_unary) {
    using Entry = std::pair<char, std::string_view>;
    static constexpr std::array<Entry, 11> routines = {{{'+', "add"},
                                                        {'-', "subtract"},
                                                        {'*', "multiply"},
                                                        {'/', "divide"},
                                                        {'%', "remainder"},
                                                        {'&', "and"},
                                                        {'|', "or"},
                                                        {'^', "xor"},
                                                        {'~', "not"},
                                                        {'<', "shift_left"},
                                                        {'>', "shift_right"}}};
    return concat("pair_", is_unary && op == "-" ? "negate"
                                                 : std::ranges::find(routines, op[0], &Entry::first)->second);
}

/// The type in which the operator works. Throws if there is none.
Type working_type(const Context& context, std::string_view op, std::size_t offset, const Operands& operands) {
    const Type& left = operands.front().type;
    const Type& right = operands.back().type;
    const std::optional<Type> type = common_type(left, right);
    const bool is_arithmetic = op.find_first_of("+-*/") == 0;
    const bool orders = op.find_first_of("<>") == 0 && op != "<<" && op != ">>";
    if (type && op != "!" && (is_arithmetic || type->is_integer_pair() || (orders && !type->is_complex())))
        return *type;
    context.source.fail_at(offset, "'", op, "' cannot take ", to_string(left),
                           operands.size() == 2 ? " and " + to_string(right) : "",
                           type && type->is_complex() ? "; use real(), imag() or abs()" : "");
}

Operand compare_pairs(Context& context, std::string_view op, std::size_t offset, Operands operands) {
    if (op == ">" || op == "<=") std::swap(operands[0], operands[1]);
    Operand is_less = from_library(context, "pair_less", offset, std::move(operands));
    if (op.size() == 2) is_less.scalars[0] = context.builder.opposite(is_less.scalars[0]);
    return is_less;
}

}  // namespace

std::optional<int> pair_conversion_cost(const Type& from, const Type& to) {
    const std::optional<int> low = rank_among_numbers(from);
    const std::optional<int> high = rank_among_numbers(to);
    if (!low || !high || *low > *high || (from.holds_doubles() && to.scalar == Scalar::float32))
        return std::nullopt;
    return (from.is_integer_pair() && !to.is_integer_pair() ? 8 : 5) + *high - *low;
}

Operand converted_pair(Context& context, Operand operand, const Type& to) {
    const std::size_t offset = operand.offset;
    const Type from = operand.type;
    if (!(from.is_pair() || from.is_scalar()) || (from.is_complex() && !to.is_complex())) {
        context.source.fail_at(offset, with_article(from), " cannot become ", with_article(to),
                               from.is_complex() ? "; use real(), imag() or abs()" : "");
    }
    if (to.is_complex()) return make_operand(to, to_complex(context, std::move(operand), to.scalar), offset);
    if (from.is_pair()) return make_operand(to, from_integer_pair(context, std::move(operand), to), offset);
    if (!from.holds_reals()) return make_operand(to, words_of_integer(context, std::move(operand)), offset);
    if (operand.exact) operand = coerce(context, std::move(operand), numbers(Scalar::float64), "");
    return from_library(context, "to_" + to_string(to), offset, {std::move(operand)});
}

Operand apply_to_pairs(Context& context, std::string_view op, std::size_t offset, Operands operands) {
    for (Operand& operand : operands) count_bools(context, operand);
    const Type type = working_type(context, op, offset, operands);
    const bool shifts = op == "<<" || op == ">>";
    for (std::size_t at = 0; at < operands.size(); ++at) {
        Operand& operand = operands[at];
        const bool scales =
            type.is_complex() && !operand.type.is_complex() && (op == "*" || (op == "/" && at == 1));
        const Type wanted = scales                             ? numbers(type.scalar)
                            : shifts && at == 1                ? value_type_of(ElementType::uint64)
                            : shifts && operand.type.is_pair() ? operand.type
                                                               : type;
        operand = coerce(context, std::move(operand), wanted, "");
    }
    if (operands.size() == 1 && op == "+") return operands[0];
    if (!type.is_pair()) return binary(context, op, offset, operands[0], operands[1]);
    if (op.find_first_of("<>") == 0 && !shifts)
        return compare_pairs(context, op, offset, std::move(operands));
    const std::string routine = routine_for(op, operands.size() == 1);
    return from_library(context, routine, offset, std::move(operands));
}

Operand as_index(Context& context, Operand index) {
    const std::size_t offset = index.offset;
    return from_library(context, "nearest_int", offset, {std::move(index)});
}

std::optional<Operand> pair_literal(Context& context, const Token& number) {
    const std::string_view text = number.text;
    const std::string_view suffix = text.substr(std::min(text.find_first_of("uUlL"), text.size()));
    std::string letters(suffix);
    for (char& letter : letters) letter = letter == 'U' ? 'u' : letter == 'L' ? 'l' : letter;
    constexpr std::array<std::string_view, 6> suffixes = {"l", "ll", "ul", "ull", "lu", "llu"};
    if (std::ranges::find(suffixes, letters) == suffixes.end()) return std::nullopt;

    const bool is_hexadecimal = text.find_first_of("xX") == 1;
    const bool is_decimal = !text.starts_with('0');
    const char* const last = text.data() + text.size() - suffix.size();
    std::uint64_t bits = 0;
    const auto [end, error] = std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), last, bits,
                                              is_hexadecimal ? 16
                                              : is_decimal   ? 10
                                                             : 8);
    const bool is_signed = letters.find('u') == std::string::npos;
    if (error != std::errc() || end != last || (is_signed && is_decimal && bits > INT64_MAX))
        return std::nullopt;
    return make_operand(value_type_of(is_signed ? ElementType::int64 : ElementType::uint64),
                        constant_words(context.builder, bits), number.offset);
}

}  // namespace fragpu::compiler
