// The parser's rules for expressions, from the loosest to the tightest.
#include <array>

#include "compiler/kernel/bare_expression.hpp"
#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/intrinsics.hpp"
#include "compiler/kernel/literals.hpp"
#include "compiler/kernel/parser.hpp"

namespace fragpu::compiler {
namespace {

/// How tightly a binary operator binds, or 0 if the token is not one.
int precedence_of(const Token& token) {
    using Entry = std::pair<std::string_view, int>;
    static constexpr std::array<Entry, 19> table = {{{"+", 10},
                                                     {"-", 10},
                                                     {"*", 11},
                                                     {"/", 11},
                                                     {"%", 11},
                                                     {"<", 8},
                                                     {">", 8},
                                                     {"<=", 8},
                                                     {">=", 8},
                                                     {"==", 7},
                                                     {"!=", 7},
                                                     {"<<", 9},
                                                     {">>", 9},
                                                     {"&", 6},
                                                     {"^", 5},
                                                     {"|", 4},
                                                     {"&&", 3},
                                                     {"^^", 2},
                                                     {"||", 1}}};
    const auto found = std::ranges::find(table, token.text, &Entry::first);
    return found == table.end() ? 0 : found->second;
}

/// `=`, or a compound such as `+=`.
bool is_assignment(const Token& token) { return token.text.ends_with('=') && precedence_of(token) == 0; }

/// For names that a fragment shader has, and a kernel lacks.
std::string_view why_missing(std::string_view name) {
    if (name.starts_with("gl_")) return "; a kernel has the indices of 'gpu' instead";
    const bool is_derivative = name.starts_with("dFd") || name.starts_with("fwidth");
    if (is_derivative) return "; elements are independent, so there are no derivatives";
    return name.starts_with("tex") ? "; read an array parameter, as a(i) or with sample()" : "";
}

Operand as_value(Operand operand) {
    operand.place.clear();
    operand.read_only = Operand().read_only;
    return operand;
}

}  // namespace

/// expression = assignment {"," assignment}
Operand Parser::expression() {
    Operand value = assignment();
    while (cursor_.peek() == ",") {
        // In a bare expression, `1,5` is more likely a number with a decimal comma.
        if (context_.bare_real && value.type.kind != Type::Kind::nothing) cursor_.refuse("an operator");
        cursor_.take();
        value = assignment();
        read(context_, value);
        value = as_value(std::move(value));
    }
    return value;
}

/// assignment = conditional [("=" | "+=" | ...) assignment]
Operand Parser::assignment() {
    const Level level(*this);
    Operand target = conditional();
    return is_assignment(cursor_.peek()) ? assigned(std::move(target)) : target;
}

Operand Parser::assigned(Operand target) {
    const Token& op = cursor_.take();
    require_writable(context_, target);
    if (op != "=") read(context_, target);
    Operand value = assignment();
    if (op != "=")
        value = binary(context_, std::string_view(op.text).substr(0, op.text.size() - 1), op.offset, target,
                       std::move(value));
    value = coerce(context_, std::move(value), target.type, concat("the left of '", op.text, "'"));
    assign(context_, target, value.scalars);
    value.offset = target.offset;
    return value;
}

/// conditional = binary ["?" expression ":" assignment]
Operand Parser::conditional() {
    Operand first = binary_expression(1);
    if (cursor_.peek() != "?") return first;
    const std::size_t offset = first.offset;
    std::vector<Alternative> alternatives;
    ir::Block test;
    for (ir::Value condition = condition_of(context_, std::move(first)); cursor_.accept("?");) {
        alternatives.push_back(alternative(std::exchange(test, {}), condition, &Parser::expression));
        cursor_.expect(":");
        // What follows is the last value, or the condition of another `?`.
        Alternative next = alternative({}, builder_.boolean(true), &Parser::binary_operand);
        if (cursor_.peek() == "?") {
            test = std::move(next.body);
            condition = condition_of(context_, std::move(next.value));
        } else {
            alternatives.push_back(std::move(next));
        }
    }
    return choose(context_, std::move(alternatives), offset);
}

Alternative Parser::alternative(ir::Block test, ir::Value condition, Operand (Parser::*rule)()) {
    Alternative made{std::move(test), condition};
    made.body = builder_.capture([&] {
        made.value = (this->*rule)();
        read(context_, made.value);
    });
    return made;
}

/// After the `:` of a conditional.
Operand Parser::binary_operand() {
    Operand value = binary_expression(1);
    return is_assignment(cursor_.peek()) ? assigned(std::move(value)) : value;
}

Operand Parser::binary_expression(int least_precedence) {
    Operand left = unary_expression();
    for (int precedence = 0; (precedence = precedence_of(cursor_.peek())) >= least_precedence;) {
        const Token& op = cursor_.take();
        if (op == "*" && cursor_.peek() == "*")
            source_.fail_at(op.offset, "there is no **; write pow(x, y) or x * x");
        read(context_, left);
        left = op == "&&" || op == "||"
                   ? logical(op, std::move(left), precedence)
                   : binary(context_, op.text, op.offset, std::move(left), binary_expression(precedence + 1));
    }
    return left;
}

Operand Parser::logical(const Token& op, Operand left, int precedence) {
    const std::size_t offset = left.offset;
    const ir::Value first = condition_of(context_, std::move(left));
    const auto truth = [offset](ir::Value value) {
        return make_operand(numbers(Scalar::boolean), {value}, offset);
    };
    std::vector<Alternative> sides = {{{}, op == "&&" ? first : builder_.opposite(first)},
                                      {{}, builder_.boolean(true), {}, truth(builder_.boolean(op == "||"))}};
    sides[0].body = builder_.capture(
        [&] { sides[0].value = truth(condition_of(context_, binary_expression(precedence + 1))); });
    return choose(context_, std::move(sides), offset);
}

/// unary = ("+" | "-" | "!" | "~" | "++" | "--" | "(" type ")") unary | postfix
Operand Parser::unary_expression() {
    const Token& op = cursor_.peek();
    const bool steps = op == "++" || op == "--";
    const bool is_cast = op == "(" && starts_type(1) && (cursor_.peek(2) == ")" || cursor_.peek(2) == "int");
    if (!steps && !is_cast && op != "+" && op != "-" && op != "!" && op != "~") return postfix_expression();
    const Level level(*this);
    cursor_.take();
    if (steps) return stepped(op, unary_expression(), false);
    if (!is_cast) return unary(context_, op, unary_expression());
    const Type wanted = type();
    cursor_.expect(")");
    Operand value = unary_expression();
    return wanted.size == 0 ? make_operand({}, {}, op.offset)
                            : construct(context_, wanted, {std::move(value)}, op.offset);
}

/// postfix = primary {"[" expression "]" | "." name | "." "length" "(" ")" | "++" | "--"}
Operand Parser::postfix_expression() {
    for (Operand value = primary();;) {
        const Token& op = cursor_.peek();
        if (cursor_.accept("[")) {
            value = subscript(context_, std::move(value), expression());
            cursor_.expect("]");
        } else if (op == "." && cursor_.peek(1) == "length" && cursor_.peek(2) == "(") {
            value = length_of(value);
        } else if (cursor_.accept(".")) {
            if (!cursor_.peek().is_name()) cursor_.refuse("a member's name");
            value = member_of(context_, std::move(value), cursor_.take());
        } else if (op == "++" || op == "--") {
            value = stepped(cursor_.take(), std::move(value), true);
        } else {
            return value;
        }
    }
}

Operand Parser::length_of(const Operand& whole) {
    for (const std::string_view text : {".", "length", "(", ")"}) cursor_.expect(text);
    if (context_.parts_of(whole.type) == 0) {
        source_.fail_at(whole.offset, "a ", to_string(whole.type), " has no length()",
                        whole.type.kind == Type::Kind::input ? "; use size_of() or extent_of()" : "");
    }
    const ir::Value length = whole.type.is_open
                                 ? builder_.load(ir::new_variable("unknown", ir::Type::i32))
                                 : builder_.integer(static_cast<std::int64_t>(context_.parts_of(whole.type)));
    return make_operand(numbers(Scalar::int32), {length}, whole.offset);
}

Operand Parser::stepped(const Token& op, Operand target, bool gives_old) {
    require_writable(context_, target);
    read(context_, target);
    const Operand one = unsuffixed(context_, Scalar::int32, 1, op.offset);
    Operand changed = binary(context_, std::string_view(op.text).substr(1), op.offset, target, one);
    assign(context_, target, changed.scalars);
    return as_value(gives_old ? std::move(target) : std::move(changed));
}

/// primary = number | "true" | "false" | "(" expression ")" | type arguments | name [arguments]
Operand Parser::primary() {
    const Token& token = cursor_.peek();
    if (token.kind == Token::Kind::number) return as_real(context_, literal(context_, cursor_.take()));
    if (token == "true" || token == "false")
        return make_operand(numbers(Scalar::boolean), {builder_.boolean(cursor_.take() == "true")},
                            token.offset);
    if (cursor_.accept("(")) {
        Operand value = expression();
        cursor_.expect(")");
        return value;
    }
    if (starts_type() && token != "void") {
        const Type wanted = type();
        return construct(context_, wanted, arguments(), token.offset);
    }
    if (token.kind == Token::Kind::string)
        source_.fail_at(token.offset, "a string can only be the format of printf");
    const bool is_measure = token == "size_of" || token == "extent_of";
    if (!token.is_name() || (is_keyword(token.text) && !is_measure && scopes_.find(token.text) == nullptr))
        cursor_.refuse("a value");
    cursor_.take();
    return cursor_.peek() == "(" ? called(token) : named(token);
}

Operand Parser::named(const Token& name) {
    std::optional<Operand> found;
    if (const Symbol* symbol = scopes_.find(name.text)) {
        found = symbol->operand;
    } else if (context_.module == nullptr) {
        found = context_.library.constant(context_.builder, name.text);
    } else if (name == "gpu") {
        const ir::Value result =
            builder_.add({ir::Op::array, ir::Type::array, {}, context_.module->kernel.parameters.size()});
        found = make_operand(input_of({}, 0), {result}, 0);
    }
    if (!found) {
        if (std::optional<Operand> constant = named_constant(context_, name))
            return as_real(context_, *std::move(constant));
        const bool is_function =
            functions_.contains(name.text) || !context_.library.overloads(name.text, false).empty();
        source_.fail_at(name.offset, "'", name.text, "' is not declared",
                        is_function          ? ", except as a function"
                        : context_.bare_real ? concat("; give it as an argument, such as ", name.text, "=1.0")
                                             : std::string(why_missing(name.text)));
    }
    found->offset = name.offset;
    return *std::move(found);
}

/// A user's own function wins over a built-in, if it can take the arguments.
Operand Parser::called(const Token& name) {
    const Symbol* symbol = scopes_.find(name.text);
    if (symbol != nullptr && symbol->operand.type.kind == Type::Kind::input) {
        const Operand array = named(name);
        return read_element(context_, array, arguments());
    }
    if (name == bare_keyword) return held_bare_expression();
    const Overloads own = functions_named(name.text);
    if (name == "printf" && (own.empty() || cursor_.peek(1).kind == Token::Kind::string)) return printed();
    Operands given = arguments();
    if (is_callable(own, given)) return call(context_, own, name, std::move(given));

    const Overloads built_in = context_.library.overloads(name.text, context_.module == nullptr);
    if (!own.empty() && !is_callable(built_in, given)) return call(context_, own, name, std::move(given));
    if (std::optional<Operand> value = call_intrinsic(context_, name, given)) return *std::move(value);
    if (!built_in.empty()) {
        const Overloads suited = mix_arguments(context_, built_in, given);
        return call(context_, suited, name, std::move(given));
    }
    if (symbol != nullptr) {
        source_.fail_at(name.offset, "'", name.text, "' is a ", to_string(symbol->operand.type),
                        ", not a function",
                        symbol->operand.type.is_array() ? "; a local array is read with square brackets"
                                                        : " or an array parameter");
    }
    source_.fail_at(name.offset, "'", name.text, "' is not declared", why_missing(name.text));
}

/// printf = "(" string {string} {"," assignment} ")"
Operand Parser::printed() {
    cursor_.expect("(");
    const Token* first = &cursor_.peek();
    std::size_t strings = 0;
    for (; cursor_.peek().kind == Token::Kind::string; ++strings) cursor_.take();
    if (strings == 0) cursor_.refuse("a format in quotes");
    Operands values = cursor_.accept(",") ? argument_list() : Operands();
    cursor_.expect(")");
    return print(context_, {first, strings}, std::move(values));
}

/// arguments = "(" ["void" | assignment {"," assignment}] ")"
Operands Parser::arguments() {
    cursor_.expect("(");
    Operands given = cursor_.accept("void") || cursor_.peek() == ")" ? Operands() : argument_list();
    cursor_.expect(")");
    return given;
}

Operands Parser::argument_list() {
    Operands given;
    do {
        read(context_, given.emplace_back(assignment()));
    } while (cursor_.accept(","));
    return given;
}

}  // namespace fragpu::compiler
