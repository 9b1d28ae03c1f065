// The parser's rules for expressions, from the loosest to the tightest.
//
// Each bracket goes through all the rules again, and an Operand is large. So that the deepest nest fits a
// small stack, a rule only reads its first operand, and leaves any more to a function that extends it in
// place.
#include <algorithm>
#include <array>
#include <utility>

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

bool is_step(const Token& token) { return token == "++" || token == "--"; }

/// A binary operator whose right side is still being read.
struct Waiting {
    Waiting(Operand& before, const Token& token) : left(std::move(before)), op(&token) {}

    Operand left;
    const Token* op;
};

void finish(Context& context, Waiting& waiting, Operand& right) {
    right = binary(context, waiting.op->text, waiting.op->offset, std::move(waiting.left), std::move(right));
}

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
    if (cursor_.peek() == ",") extend_sequence(value);
    return value;
}

void Parser::extend_sequence(Operand& value) {
    while (cursor_.peek() == ",") {
        // In a bare expression, `1,5` is more likely a number with a decimal comma.
        if (context_.bare_real && value.type.kind != Type::Kind::nothing) cursor_.refuse("an operator");
        cursor_.take();
        value = assignment();
        read(context_, value);
        value = as_value(std::move(value));
    }
}

/// assignment = conditional [("=" | "+=" | ...) assignment]
Operand Parser::assignment() {
    const Level level = deeper();
    Operand value = conditional();
    if (is_assignment(cursor_.peek())) extend_assignment(value);
    return value;
}

void Parser::extend_assignment(Operand& target) {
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
    target = std::move(value);
}

/// conditional = binary ["?" expression ":" assignment]
Operand Parser::conditional() {
    Operand value = binary_expression(1);
    if (cursor_.peek() == "?") extend_conditional(value);
    return value;
}

void Parser::extend_conditional(Operand& first) {
    const Level level = deeper();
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
    first = choose(context_, std::move(alternatives), offset);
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
    if (is_assignment(cursor_.peek())) extend_assignment(value);
    return value;
}

Operand Parser::binary_expression(int least_precedence) {
    Operand value = unary_expression();
    if (precedence_of(cursor_.peek()) >= least_precedence) extend_binary(value, least_precedence);
    return value;
}

void Parser::extend_binary(Operand& left, int least_precedence) {
    std::vector<Waiting> waiting;
    for (;;) {
        const int precedence = precedence_of(cursor_.peek());
        for (; !waiting.empty() && precedence_of(*waiting.back().op) >= precedence; waiting.pop_back())
            finish(context_, waiting.back(), left);
        if (precedence < least_precedence) return;
        const Token& op = cursor_.take();
        if (op == "*" && cursor_.peek() == "*")
            source_.fail_at(op.offset, "there is no **; write pow(x, y) or x * x");
        read(context_, left);
        if (op == "&&" || op == "||") {
            extend_logical(left, op);
        } else {
            waiting.emplace_back(left, op);
            left = unary_expression();
        }
    }
}

void Parser::extend_logical(Operand& left, const Token& op) {
    const Level level = deeper();
    const std::size_t offset = left.offset;
    const ir::Value first = condition_of(context_, std::move(left));
    const auto truth = [offset](ir::Value value) {
        return make_operand(numbers(Scalar::boolean), {value}, offset);
    };
    std::vector<Alternative> sides = {{{}, op == "&&" ? first : builder_.opposite(first)},
                                      {{}, builder_.boolean(true), {}, truth(builder_.boolean(op == "||"))}};
    sides[0].body = builder_.capture(
        [&] { sides[0].value = truth(condition_of(context_, binary_expression(precedence_of(op) + 1))); });
    left = choose(context_, std::move(sides), offset);
}

/// unary = ("+" | "-" | "!" | "~" | "++" | "--" | "(" type ")") unary | postfix
Operand Parser::unary_expression() {
    const Token& op = cursor_.peek();
    const bool is_cast = op == "(" && starts_type(1) && (cursor_.peek(2) == ")" || cursor_.peek(2) == "int");
    const bool has_prefix = is_cast || is_step(op) || op == "+" || op == "-" || op == "!" || op == "~";
    return has_prefix ? prefixed() : postfix_expression();
}

Operand Parser::prefixed() {
    const Level level = deeper();
    const Token& op = cursor_.take();
    if (is_step(op)) return stepped(op, unary_expression(), false);
    if (op != "(") return unary(context_, op, unary_expression());
    const Type wanted = type();
    cursor_.expect(")");
    Operand value = unary_expression();
    return wanted.size == 0 ? make_operand({}, {}, op.offset)
                            : construct(context_, wanted, {std::move(value)}, op.offset);
}

/// postfix = ("(" expression ")" | primary) {"[" expression "]" | "." name | "." "length" "(" ")" | "++" |
/// "--"}
Operand Parser::postfix_expression() {
    Operand value = cursor_.peek() == "(" ? bracketed() : primary();
    extend_postfix(value);
    return value;
}

void Parser::extend_postfix(Operand& value) {
    for (;;) {
        const Token& op = cursor_.peek();
        if (cursor_.accept("[")) {
            const Level level = deeper();
            const std::size_t named_before = variables_named_;
            Operand index = expression();
            value = subscript(context_, std::move(value), std::move(index), variables_named_ == named_before);
            cursor_.expect("]");
        } else if (op == "." && cursor_.peek(1) == "length" && cursor_.peek(2) == "(") {
            value = length_of(value);
        } else if (cursor_.accept(".")) {
            if (!cursor_.peek().is_name()) cursor_.refuse("a member's name");
            value = member_of(context_, std::move(value), cursor_.take());
        } else if (is_step(op)) {
            value = stepped(cursor_.take(), std::move(value), true);
        } else {
            return;
        }
    }
}

Operand Parser::length_of(const Operand& whole) {
    for (const std::string_view text : {".", "length", "(", ")"}) cursor_.expect(text);
    if (context_.parts_of(whole.type) == 0) {
        source_.fail_at(whole.offset, with_article(whole.type), " has no length()",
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

Operand Parser::bracketed() {
    cursor_.take();
    Operand value = expression();
    cursor_.expect(")");
    return value;
}

/// primary = number | "true" | "false" | type arguments | name [arguments]
Operand Parser::primary() {
    const Token& token = cursor_.peek();
    if (token.kind == Token::Kind::number) return as_real(context_, literal(context_, cursor_.take()));
    if (token == "true" || token == "false")
        return make_operand(numbers(Scalar::boolean), {builder_.boolean(cursor_.take() == "true")},
                            token.offset);
    if (starts_type() && token != "void") return constructed();
    if (token.kind == Token::Kind::string)
        source_.fail_at(token.offset, "a string can only be the format of printf");
    const bool is_measure = token == "size_of" || token == "extent_of";
    if (!token.is_name() || (is_keyword(token.text) && !is_measure && scopes_.find(token.text) == nullptr))
        cursor_.refuse("a value");
    cursor_.take();
    return cursor_.peek() == "(" ? called(token) : named(token);
}

Operand Parser::constructed() {
    const std::size_t offset = cursor_.peek().offset;
    const Type wanted = type();
    return construct(context_, wanted, arguments(), offset);
}

Operand Parser::named(const Token& name) {
    std::optional<Operand> found;
    if (const Symbol* symbol = scopes_.find(name.text)) {
        context_.spend(symbol->operand.type.leaves / 4, name.offset);
        found = symbol->operand;
        if (!is_constant(*found)) ++variables_named_;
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

Operand Parser::called(const Token& name) {
    if (const Symbol* input = scopes_.find_input(name.text)) {
        Operand array = input->operand;
        array.offset = name.offset;
        return read_element(context_, array, arguments());
    }
    if (name == bare_keyword) return held_bare_expression();
    if (name == "printf" && (!functions_.contains(name.text) || cursor_.peek(1).kind == Token::Kind::string))
        return printed();
    return call_of(name, arguments());
}

Operand Parser::call_of(const Token& name, Operands given) {
    const Overloads own = functions_named(name.text);
    const Overloads built_in = context_.library.overloads(name.text, context_.module == nullptr);
    context_.spend(own.size() * (given.size() + 1) / 4, name.offset);
    if (!own.empty() && !prefers_built_in(name.text, own, built_in, given))
        return call(context_, own, name, std::move(given));
    if (std::optional<Operand> value = call_intrinsic(context_, name, given)) return *std::move(value);
    if (!built_in.empty()) {
        const Overloads suited = mix_arguments(context_, built_in, given);
        return call(context_, suited, name, std::move(given));
    }
    if (const Symbol* symbol = scopes_.find(name.text)) {
        source_.fail_at(name.offset, "'", name.text, "' is ", with_article(symbol->operand.type),
                        ", not a function",
                        symbol->operand.type.is_array()
                            ? "; a local array is read with square brackets"
                            : concat("; in the parameter list, '", name.text, "[]' declares an array"));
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
    const Level level = deeper();
    Operands given;
    do {
        read(context_, given.emplace_back(assignment()));
    } while (cursor_.accept(","));
    return given;
}

}  // namespace fragpu::compiler
