#include "array/formula.hpp"

#include "compiler/kernel/types.hpp"
#include "steps/recipe.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Operation;

/// In the kernel language, with a `#` for each operand.
std::string_view spelling_of(Operation operation) {
    switch (operation) {
        using enum Operation;
        // clang-format off
        case where: return "# ? # : #";
        case add: return "# + #";
        case subtract: return "# - #";
        case multiply: return "# * #";
        case divide: return "# / #";
        case remainder: return "# % #";
        case negate: return "-#";
        case bit_and: return "# & #";
        case bit_or: return "# | #";
        case bit_xor: return "# ^ #";
        case bit_not: return "~#";
        case shift_left: return "# << #";
        case shift_right: return "# >> #";
        case equal: return "# == #";
        case not_equal: return "# != #";
        case less: return "# < #";
        case less_equal: return "# <= #";
        case greater: return "# > #";
        case greater_equal: return "# >= #";
        case logical_and: return "all(bvec2(#, #))";
        case logical_or: return "any(bvec2(#, #))";
        case logical_not: return "!#";
        case isnan: return "isnan(#)";
        case isinf: return "isinf(#)";
        case min: return "min(#, #)";
        case max: return "max(#, #)";
        case abs: return "abs(#)";
        case floor: return "floor(#)";
        case ceil: return "ceil(#)";
        case trunc: return "trunc(#)";
        case round: return "round(#)";
        case sqrt: return "sqrt(#)";
        case real: return "real(#)";
        case imag: return "imag(#)";
        case conj: return "conj(#)";
        case component: return "#[#]";
        case exp: return "exp(#)";
        case exp2: return "exp2(#)";
        case log: return "log(#)";
        case log2: return "log2(#)";
        case pow: return "pow(#, #)";
        case sin: return "sin(#)";
        case cos: return "cos(#)";
        case tan: return "tan(#)";
        case asin: return "asin(#)";
        case acos: return "acos(#)";
        case atan: return "atan(#)";
        case atan2: return "atan(#, #)";
        case sinh: return "sinh(#)";
        case cosh: return "cosh(#)";
        case tanh: return "tanh(#)";
        case arg: return "arg(#)";
        case make_complex: case multiply_high: return "#, #";
        case array: case number: case places: case gather: case cast: break;
            // clang-format on
    }
    return "#";
}

bool gives_truth(Operation operation) {
    return operation >= Operation::equal && operation <= Operation::isinf;
}

bool takes_truth(Operation operation, std::size_t operand) {
    return (operation >= Operation::logical_and && operation <= Operation::logical_not) ||
           (operation == Operation::where && operand == 0);
}

/// A small type computes as a larger one, so a value is cut to what it holds. A real saturates, and an
/// integer keeps its low bits.
std::string narrowed(const std::string& value, ElementType from, ElementType to) {
    if (to == ElementType::float16) return concat("unpackHalf2x16(packHalf2x16(vec2(float(", value, ")))).x");
    const auto [least, most] = range_of_integers(to);
    if (compiler::value_type_of(from).holds_reals())
        return concat("clamp(int(", value, "), ", least, ", ", most, ')');
    const std::size_t spare = 32 - 8 * detail::size_in_bytes(to);
    return concat(least < 0 ? "int(" : "uint(", value, ") << ", spare, " >> ", spare);
}

/// Line k is the variable `vk`. A mask stays a bool until something needs its number.
class Speller {
public:
    explicit Speller(const Formula& formula) : lines_(formula.lines) {}

    std::string number(std::size_t line) const {
        return gives_truth(lines_[line].operation) ? concat("uint(v", line, ')') : concat('v', line);
    }

    std::string statement(std::size_t at) const {
        const Formula::Line& line = lines_[at];
        const std::string type =
            gives_truth(line.operation) ? "bool" : to_string(compiler::value_type_of(line.type));
        std::string value = operation(line);
        if (line.operation == Operation::multiply_high)
            return concat(type, " v", at, ", low", at, "; ", type[0], "mulExtended(", value, ", v", at,
                          ", low", at, ");\n");
        const ElementType from = lines_[line.operands[0]].type;
        const bool may_overflow = line.operation == Operation::cast ? from != line.type
                                                                    : line.operation == Operation::divide ||
                                                                          line.operation == Operation::abs;
        if (may_overflow && detail::is_small(line.type)) value = narrowed(value, from, line.type);
        return concat(type, " v", at, " = ", type, '(', value, ");\n");
    }

private:
    std::string operation(const Formula::Line& line) const {
        std::string text;
        std::size_t taken = 0;
        for (const char letter : spelling_of(line.operation)) {
            if (letter != '#') {
                text += letter;
                continue;
            }
            const std::size_t operand = line.operands[taken];
            text += takes_truth(line.operation, taken++) ? concat("bool(v", operand, ')') : number(operand);
        }
        return text;
    }

    const std::vector<Formula::Line>& lines_;
};

}  // namespace

std::string Formula::key() const {
    std::string key;
    for (const Line& line : lines) {
        const auto [first, second, third] = line.operands;
        for (const int part : {static_cast<int>(line.operation), static_cast<int>(line.type), int{first},
                               int{second}, int{third}})
            key += static_cast<char>(part);
    }
    return key;
}

compiler::LoneExpression Formula::function(std::string name, std::size_t line) const {
    const Speller speller(*this);
    compiler::LoneExpression function{std::move(name), {}, lines[line].type, speller.number(line)};
    for (std::size_t at = 0; at <= line; ++at) {
        if (lines[at].operand_count == 0) function.parameters.push_back({concat('v', at), lines[at].type});
        if (lines[at].operand_count > 0) function.statements += speller.statement(at);
    }
    return function;
}

}  // namespace fragpu::algorithms
