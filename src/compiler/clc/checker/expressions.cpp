// The grammar of expressions.
#include <utility>

#include "compiler/clc/checker/conversions.hpp"
#include "compiler/clc/checker/folding.hpp"
#include "compiler/clc/checker/literals.hpp"
#include "compiler/clc/checker/operations.hpp"
#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/places.hpp"
#include "compiler/clc/checker/type_rules.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

/// The operator of `+=` or its like.
std::optional<Operator> compound_operator(std::string_view text) {
    if (!text.ends_with('=') || binary_symbol(text)) return std::nullopt;
    const std::optional<BinarySymbol> symbol = binary_symbol(text.substr(0, text.size() - 1));
    return symbol ? std::optional(symbol->op) : std::nullopt;
}

std::optional<Operator> step_operator(const Token& token) {
    if (token == "++") return Operator::add;
    if (token == "--") return Operator::subtract;
    return std::nullopt;
}

/// Any that comes before its operand, but for a cast.
bool is_prefix(const Token& token) {
    return token.text.size() == 1 ? token.text.find_first_of("+-~!*&") == 0
                                  : step_operator(token).has_value();
}

Operand with_prefix(Context& context, const Token& prefix, Operand operand) {
    if (const std::optional<Operator> op = step_operator(prefix))
        return step_by_one(context, *op, std::move(operand), false, prefix.offset);
    if (prefix == "*") return dereference(context, std::move(operand), prefix.offset);
    if (prefix == "&") return address_of(context, std::move(operand), prefix.offset);
    const Operator op = prefix == "+"   ? Operator::add
                        : prefix == "-" ? Operator::negate
                        : prefix == "~" ? Operator::bit_not
                                        : Operator::logical_not;
    return unary_operation(context, op, std::move(operand), prefix.offset);
}

bool is_string(const Token& token) { return token.kind == Token::Kind::string && token.text[0] == '"'; }

}  // namespace

Operand Parser::expression() {
    Operand result = assignment();
    while (cursor_.peek() == ",") {
        const std::size_t offset = cursor_.take().offset;
        result = sequence(context_, std::move(result), assignment(), offset);
    }
    return result;
}

Operand Parser::assignment() {
    Operand left = conditional();
    const std::optional<Operator> op = compound_operator(cursor_.peek().text);
    if (!op && cursor_.peek() != "=") return left;
    const Level level = deeper();
    const std::size_t offset = cursor_.take().offset;
    return assign(context_, op, std::move(left), assignment(), offset);
}

/// A chain such as `a ? b : c ? d : e` does not count as nesting, and is read in a loop.
Operand Parser::conditional() {
    struct Link {
        Operand condition, yes;
        std::size_t offset;
    };
    std::vector<Link> links;
    Operand last = binary(1);
    while (cursor_.peek() == "?") {
        const Level level = deeper();
        const std::size_t offset = cursor_.take().offset;
        links.push_back({std::move(last), expression(), offset});
        cursor_.expect(":");
        last = binary(1);
    }
    for (; !links.empty(); links.pop_back()) {
        Link& link = links.back();
        last = choose(context_, std::move(link.condition), std::move(link.yes), std::move(last), link.offset);
    }
    return last;
}

Operand Parser::binary(int least_precedence) {
    Operand left = unary();
    for (;;) {
        const std::optional<BinarySymbol> symbol = binary_symbol(cursor_.peek().text);
        if (!symbol || symbol->precedence < least_precedence) return left;
        const Level level = deeper();
        const std::size_t offset = cursor_.take().offset;
        left =
            binary_operation(context_, symbol->op, std::move(left), binary(symbol->precedence + 1), offset);
    }
}

/// Or a cast.
Operand Parser::unary() {
    const Level level = deeper();
    const Token& first = cursor_.peek();
    if (is_prefix(first)) {
        cursor_.take();
        return with_prefix(context_, first, unary());
    }
    if (first == "(" && starts_type(1)) return after_type(bracketed_type(), first.offset);
    const Keyword word = keyword();
    if (word == Keyword::size_of || word == Keyword::align_of || word == Keyword::vec_step) return measure();
    return postfix(primary());
}

Type Parser::bracketed_type() {
    cursor_.expect("(");
    Type type = type_name();
    cursor_.expect(")");
    return type;
}

/// What follows `(type)`: a compound literal, a vector literal, or what is cast.
Operand Parser::after_type(Type type, std::size_t offset) {
    if (cursor_.peek() == "{") {
        if (!type.is_array() && !is_complete(type))
            context_.fail_at(offset, "cannot make ", in_quotes(type), ", whose size is not known");
        if (body_.function == nullptr) {
            type = qualified(type, {.space = Space::constant});
        } else if (type.space != Space::private_memory) {
            context_.fail_at(offset, "a compound literal in a function cannot be ", to_string(type.space));
        }
        Operand value = initializer(type);
        if (body_.function == nullptr && !is_known_at_build(*value.tree))
            context_.fail_at(offset, "a compound literal outside a function has to be a constant");
        return postfix(unnamed_place(context_, type, std::move(value)));
    }
    if (type.is_vector() && cursor_.peek() == "(" && !starts_type(1))
        return postfix(vector_literal(context_, type, argument_list(), offset));
    return cast_to(context_, unary(), type, offset);
}

/// `sizeof`, `__alignof__` or `vec_step`.
Operand Parser::measure() {
    const Keyword word = keyword();
    const Token& name = cursor_.take();
    const Type type = unevaluated_operand(false);
    if (word == Keyword::vec_step) {
        if (!type.is_numbers() && type.kind != Type::Kind::half)
            context_.fail_at(name.offset, "'vec_step' takes a scalar or a vector, not ", in_quotes(type));
        return context_.number(int_type(), type.length == 3 ? 4 : type.length, name.offset);
    }
    if (!is_complete(type)) context_.fail_at(name.offset, "the size of ", in_quotes(type), " is not known");
    return context_.number(size_type(), word == Keyword::size_of ? size_of(type) : alignment_of(type),
                           name.offset);
}

/// A type in brackets, or the type of an expression.
Type Parser::unevaluated_operand(bool ends_at_bracket) {
    const Level level = deeper();
    const bool was_evaluated = std::exchange(is_evaluated_, false);
    const std::size_t offset = here();
    Type type;
    if (cursor_.peek() == "(" && starts_type(1)) {
        type = bracketed_type();
        if (cursor_.peek() == "{" || (type.is_vector() && cursor_.peek() == "(" && !ends_at_bracket))
            type = after_type(type, offset)->type;
    } else {
        type = (ends_at_bracket ? bracketed_expression() : unary())->type;
    }
    is_evaluated_ = was_evaluated;
    return type;
}

Operand Parser::postfix(Operand operand) {
    for (;;) {
        const Token& token = cursor_.peek();
        if (const std::optional<Operator> op = step_operator(token)) {
            operand = step_by_one(context_, *op, std::move(operand), true, cursor_.take().offset);
        } else if (cursor_.accept("[")) {
            operand = subscript(context_, std::move(operand), expression(), token.offset);
            cursor_.expect("]");
        } else if (cursor_.accept(".") || cursor_.accept("->")) {
            if (token == "->") operand = dereference(context_, std::move(operand), token.offset);
            operand = part_of(context_, std::move(operand), identifier("the name of a member"));
        } else if (token == "(") {
            context_.fail_at(token.offset, "only a function can be called, and this is ",
                             in_quotes(operand->type));
        } else {
            return operand;
        }
    }
}

Operand Parser::primary() {
    const Token& token = cursor_.peek();
    if (token.is_name()) return named();
    if (token.kind == Token::Kind::number) return number_literal(context_, cursor_.take(), plain_real_);
    if (is_string(token)) return string_literal(context_, joined_strings(), token.offset);
    if (token.kind == Token::Kind::string) return character_literal(context_, cursor_.take());
    if (token != "(") cursor_.refuse("an expression");
    if (cursor_.peek(2) != ")" || cursor_.peek(3) != "(" || !is_identifier(cursor_.peek(1)))
        return bracketed_expression();
    // A function's name in brackets, which keeps a macro of that name away.
    cursor_.take();
    const Token& name = cursor_.take();
    cursor_.take();
    return call(name);
}

Operand Parser::bracketed_expression() {
    cursor_.expect("(");
    Operand inner = expression();
    cursor_.expect(")");
    return inner;
}

std::string Parser::joined_strings() {
    std::string text;
    while (is_string(cursor_.peek())) text += unescaped(context_.source(), cursor_.take());
    return text;
}

Operand Parser::named() {
    const Keyword word = keyword();
    if (word == Keyword::true_ || word == Keyword::false_)
        return context_.number(bool_type(), word == Keyword::true_ ? 1 : 0, cursor_.take().offset);
    if (word == Keyword::function_name && body_.function != nullptr)
        return string_literal(context_, body_.function->name, cursor_.take().offset);
    if (word != Keyword::none) cursor_.refuse("an expression");

    const Token& name = cursor_.take();
    const Symbol* const symbol = symbols_.find(name.text);
    if (const auto* const found = std::get_if<NamedVariable>(symbol)) {
        if (found->is_linked && is_evaluated_) linker_.note_use(*found->variable, name.offset);
        Operand place = place_of(context_, *found->variable, name.offset);
        place->type = found->type;
        return place;
    }
    if (const auto* const found = std::get_if<Enumerator>(symbol))
        return context_.number(numbers(found->type), found->bits, name.offset);
    return call(name);
}

/// Throws with the reason if `name` is no function, or is not called.
Operand Parser::call(const Token& name) {
    const Symbol* const symbol = symbols_.find(name.text);
    const auto* const overloads = std::get_if<Overloads>(symbol);
    if (const auto* const unusable = std::get_if<Unusable>(symbol))
        throw LeftOut(name.offset, unusable->reason);
    if (symbol == nullptr) check_supported_name(name.offset, name.text);
    if (overloads == nullptr && (symbol != nullptr || !is_builtin(name.text))) {
        context_.fail_at(name.offset, "'", name.text,
                         type_named(name)    ? "' is a type, but a value is needed here"
                         : symbol != nullptr ? "' is not a function"
                                             : "' is not declared");
    }
    if (cursor_.peek() != "(")
        context_.fail_at(name.offset, "'", name.text,
                         "' needs its arguments: OpenCL C has no pointers to functions");
    if (overloads == nullptr) return builtin_call(context_, name.text, argument_list(), name.offset);
    Operand result = function_call(context_, *overloads, argument_list(), name.offset);
    if (result->function != nullptr && body_.function != nullptr && is_evaluated_)
        linker_.note_call(*body_.function, *result->function, name.offset);
    return result;
}

/// With its brackets.
std::vector<Operand> Parser::argument_list() {
    std::vector<Operand> arguments;
    cursor_.expect("(");
    if (cursor_.accept(")")) return arguments;
    do {
        arguments.push_back(assignment());
    } while (cursor_.accept(","));
    cursor_.expect(")");
    return arguments;
}

Operand Parser::integer_constant(std::string_view what) {
    const std::size_t offset = here();
    Operand value = value_of(context_, conditional());
    if (!value.is_number() || !is_integral_scalar(value->type))
        context_.fail_at(offset, what, " has to be a constant integer");
    return value;
}

std::uint64_t Parser::count_constant(std::string_view what) {
    const std::size_t offset = here();
    const Operand value = integer_constant(what);
    if (is_signed(value->type.scalar) && value->number > INT64_MAX)
        context_.fail_at(offset, what, " cannot be negative");
    return value->number;
}

}  // namespace fragpu::compiler::clc::checker
