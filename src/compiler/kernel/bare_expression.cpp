#include "compiler/kernel/bare_expression.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/limits.hpp"
#include "compiler/kernel/parser.hpp"

namespace fragpu::compiler {
namespace {

/// Python's users would take it for a division.
void refuse_line_comments(const Source& source, TokenSpan tokens) {
    const std::string_view text = source.text();
    std::size_t gap = 0;
    const auto check_until = [&](std::size_t end) {
        const std::size_t at = text.substr(0, end).find("//", gap);
        if (at != std::string_view::npos)
            source.fail_at(at,
                           "there is no //; '/' of two integers drops the fraction, and there is floor()");
    };
    for (const Token& token : tokens) {
        check_until(token.offset);
        gap = token.offset + token.text.size();
    }
    check_until(text.size());
}

}  // namespace

BareExpression::BareExpression(std::string_view name, std::string_view text, Scalar real)
    : name_(name),
      source_(name, text, Errc::compile_failed, limits::source_bytes),
      tokens_(tokenize(source_)),
      real_(real) {
    refuse_strays(source_, tokens_);
    refuse_line_comments(source_, tokens_);
}

Type BareExpression::type(std::string_view parameters, const Target& target) const {
    const Kernel kernel = read_kernel(parameters, "", {}, target);
    Library library(target, !target.doubles);
    Module module(kernel, library);
    Context context(source_, library, &module);
    Parser parser(context, tokens_);
    declare_parameters(context, parser);
    const Operand value = parser.bare_expression(real_, "");
    if (!value.type.is_scalar() && !value.type.is_vector() && !value.type.is_pair()) {
        source_.fail_at(value.offset, "the expression must give a number or a vector, not ",
                        with_article(value.type),
                        value.type.kind == Type::Kind::input ? "; read an element of it, as in a(i)" : "");
    }
    return value.type;
}

std::string BareExpression::in_kernel() const {
    return concat(bare_keyword, '(', to_string(numbers(real_)), ",\n#include \"", name_, "\"\n)");
}

Operand Parser::bare_expression(Scalar real, std::string_view end) {
    const std::optional<Scalar> outer = std::exchange(context_.bare_real, real);
    Operand value = expression();
    read(context_, value);
    if (cursor_.peek() != end) cursor_.refuse("an operator");
    context_.bare_real = outer;
    return value;
}

/// bare = "fragpu_bare" "(" ("float" | "double") "," expression ")"
Operand Parser::held_bare_expression() {
    cursor_.expect("(");
    const Scalar real = cursor_.take() == "double" ? Scalar::float64 : Scalar::float32;
    cursor_.expect(",");
    Operand value = bare_expression(real, ")");
    cursor_.take();
    return value;
}

void count_bools(Context& context, Operand& operand) {
    if (context.bare_real && operand.type.holds(Scalar::boolean))
        operand = construct(context, operand.type.of(Scalar::int32), {operand}, operand.offset);
}

Operand as_real(Context& context, Operand literal) {
    if (context.bare_real != Scalar::float64 || !literal.exact || !literal.type.holds_reals()) return literal;
    return coerce(context, std::move(literal), numbers(Scalar::float64), "");
}

Overloads mix_arguments(Context& context, const Overloads& overloads, Operands& arguments) {
    if (!context.bare_real) return overloads;
    // No more than is needed, since the bool that `mix` takes last must stay one.
    for (auto each = arguments.begin(); each != arguments.end() && !is_callable(overloads, arguments); ++each)
        count_bools(context, *each);

    const auto is_float = [](const auto& each) { return each.type.holds(Scalar::float32); };
    if (context.bare_real != Scalar::float64 || std::ranges::any_of(arguments, is_float)) return overloads;
    Overloads wide;
    std::ranges::copy_if(overloads, std::back_inserter(wide),
                         [&](const Overload* each) { return std::ranges::none_of(each->formals, is_float); });
    return is_callable(wide, arguments) ? wide : overloads;
}

}  // namespace fragpu::compiler
