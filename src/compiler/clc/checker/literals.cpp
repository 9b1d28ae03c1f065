#include "compiler/clc/checker/literals.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <utility>

#include "compiler/clc/checker/places.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/clc/preprocessor.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view hexadecimal_digits = "0123456789abcdef";

struct Literal {
    ir::Type type;
    std::uint64_t bits;
};

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view take_digits(std::string_view& text, std::string_view digits) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(digits));
    text.remove_prefix(taken.size());
    return taken;
}

/// `text` is in lower case. `long long` is taken as `long`.
std::optional<Literal> read_integer(std::string_view text) {
    const int base = take_prefix(text, "0x") ? 16 : take_prefix(text, "0b") ? 2 : text[0] == '0' ? 8 : 10;
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    bool is_unsigned = take_prefix(text, "u");
    const bool is_long = take_prefix(text, "ll") || take_prefix(text, "l");
    is_unsigned = is_unsigned || take_prefix(text, "u");
    if (error != std::errc() || !text.empty()) return std::nullopt;
    if (!is_long && !is_unsigned && value <= INT32_MAX) return Literal{ir::Type::i32, value};
    if (!is_long && (is_unsigned || base != 10) && value <= UINT32_MAX) return Literal{ir::Type::u32, value};
    return Literal{!is_unsigned && value <= INT64_MAX ? ir::Type::i64 : ir::Type::u64, value};
}

std::optional<long> take_exponent(std::string_view& text) {
    constexpr long far_past_any_real = 100'000;
    const bool is_negative = !take_prefix(text, "+") && take_prefix(text, "-");
    const std::string_view digits = take_digits(text, decimal_digits);
    if (digits.empty()) return std::nullopt;
    long value = 0;
    for (const char digit : digits) value = std::min(value * 10 + (digit - '0'), far_past_any_real);
    return is_negative ? -value : value;
}

/// Takes the number that starts `text`, and spells it with no point: that is all that strtod() reads as the
/// process's locale says.
std::optional<std::string> take_real(std::string_view& text) {
    const bool is_hexadecimal = take_prefix(text, "0x");
    const std::string_view digits = is_hexadecimal ? hexadecimal_digits : decimal_digits;
    const std::string_view mark = is_hexadecimal ? "p" : "e";
    const std::string_view whole = take_digits(text, digits);
    const std::string_view fraction = take_prefix(text, ".") ? take_digits(text, digits) : "";
    const bool has_exponent = take_prefix(text, mark);
    const std::optional<long> exponent = has_exponent ? take_exponent(text) : 0;
    if (!exponent || (is_hexadecimal && !has_exponent) || (whole.empty() && fraction.empty()))
        return std::nullopt;
    const long shift = static_cast<long>(fraction.size()) * (is_hexadecimal ? 4 : 1);
    return concat(is_hexadecimal ? "0x" : "", whole, fraction, mark, *exponent - shift);
}

std::optional<Literal> read_real(const Token& token, std::string_view text, ir::Type plain_real) {
    const std::optional<std::string> spelt = take_real(text);
    if (spelt && text == "h") leave_out(token.offset, token.text, Feature::halves);
    if (!spelt || !(text.empty() || text == "f")) return std::nullopt;
    if (text.empty() && plain_real == ir::Type::f64)
        return Literal{ir::Type::f64, std::bit_cast<std::uint64_t>(std::strtod(spelt->c_str(), nullptr))};
    return Literal{ir::Type::f32, std::bit_cast<std::uint32_t>(std::strtof(spelt->c_str(), nullptr))};
}

}  // namespace

Operand number_literal(Context& context, const Token& token, ir::Type plain_real) {
    std::string text = token.text;
    for (char& c : text) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    const bool is_whole = text.find_first_of(text.starts_with("0x") ? ".p" : ".e") == std::string::npos;
    const std::optional<Literal> read = is_whole ? read_integer(text) : read_real(token, text, plain_real);
    if (!read) {
        context.fail_at(token.offset, "'", token.text,
                        "' is not a number, or does not fit in 64 bits; numbers look like 7, 7u, 7L, 0x7F, "
                        "0.5f, 1e-3 and 0x1.8p3f");
    }
    return context.number(numbers(read->type), read->bits, token.offset);
}

Operand character_literal(Context& context, const Token& token) {
    const std::int64_t value = character_value(context.source(), token);
    return context.number(int_type(), static_cast<std::uint64_t>(value), token.offset);
}

Operand string_literal(Context& context, std::string text, std::size_t offset) {
    context.check_limit(offset, text.size() + 1, limits::constant_bytes, "bytes in a string");
    const Type character = qualified(numbers(ir::Type::i8), {.space = Space::constant});
    Variable& variable =
        context.new_variable("string", array_of(context, offset, character, text.size() + 1), offset);
    variable.text = std::move(text);
    return place_of(context, variable, offset);
}

}  // namespace fragpu::compiler::clc::checker
