#include "compiler/kernel/literals.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>

#include "compiler/kernel/pairs.hpp"

namespace fragpu::compiler {
namespace {

/// Nothing if the digits are malformed, or past the type's range.
template <class Real>
std::optional<Real> decimal_value(std::string_view text) {
    std::istringstream digits{std::string(text)};
    digits.imbue(std::locale::classic());
    Real value = 0;
    // libc++ reads a denormal rightly, but calls that a failure.
    const bool is_read = digits >> value || std::fpclassify(value) == FP_SUBNORMAL;
    const bool vanished = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
    return is_read && digits.eof() && !vanished ? std::optional(value) : std::nullopt;
}

Operand scalar_literal(Context& context, Scalar scalar, double value, std::size_t offset) {
    const ir::Type type = ir_type(scalar);
    const ir::Value constant = is_real(type)
                                   ? context.builder.real(type, value)
                                   : context.builder.integer(type, static_cast<std::int64_t>(value));
    return {.type = numbers(scalar), .scalars = {constant}, .is_literal = true, .offset = offset};
}

std::optional<Operand> whole_literal(Context& context, const Token& number) {
    if (std::optional<Operand> pair = pair_literal(context, number)) return pair;
    const bool is_decimal = !number.text.starts_with('0');
    const std::optional<long long> value = integer_value(number);
    // Octal and hexadecimal spell out an int's bits.
    if (value && (is_uint_literal(number) || !is_decimal)) {
        const Scalar scalar = is_uint_literal(number) ? Scalar::uint32 : Scalar::int32;
        return scalar_literal(context, scalar, static_cast<double>(*value), number.offset);
    }
    if (value) return unsuffixed(context, Scalar::int32, static_cast<double>(*value), number.offset);
    const std::optional<double> large = is_decimal ? decimal_value<double>(number.text) : std::nullopt;
    return large ? std::optional(unsuffixed(context, Scalar::int32, *large, number.offset)) : std::nullopt;
}

std::optional<Operand> real_literal(Context& context, const Token& number) {
    const std::string_view text = number.text;
    if (text.ends_with("lf") || text.ends_with("LF")) {
        const auto value = decimal_value<double>(text.substr(0, text.size() - 2));
        return value ? std::optional(scalar_literal(context, Scalar::float64, *value, number.offset))
                     : std::nullopt;
    }
    const bool has_suffix = text.ends_with('f') || text.ends_with('F');
    // Rounding the double again could give the float next to the nearest.
    const auto single = decimal_value<float>(text.substr(0, text.size() - (has_suffix ? 1 : 0)));
    const auto exact = has_suffix ? std::nullopt : decimal_value<double>(text);
    if (!single)
        return exact ? std::optional(unsuffixed(context, Scalar::float32, *exact, number.offset))
                     : std::nullopt;
    Operand operand = scalar_literal(context, Scalar::float32, *single, number.offset);
    operand.exact = exact;
    return operand;
}

}  // namespace

Operand literal(Context& context, const Token& number) {
    const bool is_whole =
        number.text.find_first_of("xX") == 1 || number.text.find_first_of(".eE") == std::string::npos;
    if (auto operand = is_whole ? whole_literal(context, number) : real_literal(context, number))
        return *std::move(operand);
    context.source.fail_at(
        number.offset, "'", number.text,
        "' is not a number, or is out of its type's range; numbers look like 7, 7u, 7L, 0x7F, 0.5, 1e-3f "
        "and 0.1lf");
}

std::optional<Operand> named_constant(Context& context, const Token& name) {
    struct Constant {
        std::string_view name;
        double value;
        Scalar scalar = Scalar::float32;
    };
    static constexpr std::array<Constant, 25> constants = {{
        {"M_E", 2.718281828459045},
        {"M_LOG2E", 1.4426950408889634},
        {"M_LOG10E", 0.4342944819032518},
        {"M_LN2", 0.6931471805599453},
        {"M_LN10", 2.302585092994046},
        {"M_PI", 3.141592653589793},
        {"M_PI_2", 1.5707963267948966},
        {"M_PI_4", 0.7853981633974483},
        {"M_1_PI", 0.3183098861837907},
        {"M_2_PI", 0.6366197723675814},
        {"M_2_SQRTPI", 1.1283791670955126},
        {"M_SQRT2", 1.4142135623730951},
        {"M_SQRT1_2", 0.7071067811865476},
        {"INFINITY", std::numeric_limits<double>::infinity()},
        {"HUGE_VAL", std::numeric_limits<double>::infinity()},
        {"NAN", std::numeric_limits<double>::quiet_NaN()},
        {"FLT_MAX", FLT_MAX},
        {"FLT_MIN", FLT_MIN},
        {"FLT_EPSILON", FLT_EPSILON},
        {"DBL_MAX", DBL_MAX, Scalar::float64},
        {"DBL_MIN", DBL_MIN, Scalar::float64},
        {"DBL_EPSILON", DBL_EPSILON, Scalar::float64},
        {"INT_MAX", INT32_MAX, Scalar::int32},
        {"INT_MIN", INT32_MIN, Scalar::int32},
        {"UINT_MAX", UINT32_MAX, Scalar::uint32},
    }};
    const auto found = std::ranges::find(constants, name.text, &Constant::name);
    if (found == constants.end()) return std::nullopt;
    return found->scalar == Scalar::float32
               ? unsuffixed(context, found->scalar, found->value, name.offset)
               : scalar_literal(context, found->scalar, found->value, name.offset);
}

Operand unsuffixed(Context& context, Scalar scalar, double value, std::size_t offset) {
    const bool fits = can_hold(scalar, value) && (value == 0 || static_cast<float>(value) != 0);
    Operand operand = fits ? scalar_literal(context, scalar, value, offset)
                           : Operand{.type = numbers(scalar), .is_literal = true, .offset = offset};
    if (!fits || scalar == Scalar::float32) operand.exact = value;
    return operand;
}

void refuse_literal(const Context& context, const Operand& literal) {
    const double value = literal.exact.value_or(0);
    if (!literal.type.holds_integers())
        context.source.fail_at(literal.offset, "a float cannot hold ", value, "; for a double, write ", value,
                               "lf");
    const std::string digits = with_decimals(value, 0);
    context.source.fail_at(literal.offset, "an int cannot hold ", digits, "; write ", digits, ".0",
                           can_hold(Scalar::uint32, value) ? concat(" or ", digits, 'u') : "");
}

}  // namespace fragpu::compiler
