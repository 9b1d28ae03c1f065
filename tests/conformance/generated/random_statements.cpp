// Statements. Every loop ends within a few turns.
#include <algorithm>

#include "conformance/generated/arithmetic.hpp"
#include "conformance/generated/author.hpp"
#include "conformance/generated/digest.hpp"

namespace fragpu::generated {
namespace {

/// Puts the surroundings back as they were when it goes.
class Nested {
public:
    explicit Nested(Author& author) : author_(author), before_(author.around) {}
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { author_.around = std::move(before_); }

private:
    Author& author_;
    Surroundings before_;
};

Term whole_number(int number) { return literal(Scalar::int32, number); }

Term initialiser(Author& author, const Type& type) {
    if (type.parts.empty() || author.random.one_in(2))
        return random_convertible(author, type, type.size() > 2 ? 1 : 2);
    Terms parts;
    for (const Type& part : type.parts)
        parts.push_back(part.parts.empty() ? random_convertible(author, part, 0) : initialiser(author, part));
    return braces(type, parts);
}

/// Declares a variable that hides an outer one, which its initialiser can still read.
std::optional<Statement> hiding(Author& author) {
    const std::size_t at = author.random.below(author.around.variables.size());
    const Variable outer = author.around.variables[at];
    const auto is_outer = [&](const Variable& index) { return index.name == outer.name; };
    if (outer.access != Access::writable || std::ranges::any_of(author.around.indices, is_outer))
        return std::nullopt;
    const Variable inner{outer.type, outer.name};
    Statement statement = declaration("", inner, random_term(author, inner.type, 1));
    author.around.variables[at] = inner;
    return statement;
}

Statement some_jump(Author& author) {
    const Surroundings& around = author.around;
    if (around.can_continue && author.random.one_in(3)) return jump(Flow::continued);
    if (around.can_break && !author.random.one_in(3)) return jump(Flow::broke);
    if (around.result.type.size() == 0) return jump(Flow::returned);
    const Term value = random_convertible(author, around.result.type, 1);
    return return_of(around.result, around.digest ? binary(read(*around.digest), "+", value) : value);
}

/// It starts with `statements`.
Statement random_block(Author& author, int depth, Statements statements = {}) {
    const Nested nested(author);
    if (const auto hides = author.random.one_in(3) ? hiding(author) : std::nullopt)
        statements.push_back(*hides);
    if (author.random.one_in(5)) statements.push_back(random_declaration(author, author.some_type()));
    for (int count = author.random.between(1, 2); count > 0; --count)
        statements.push_back(random_statement(author, depth));
    if (author.random.one_in(12)) statements.push_back(some_jump(author));
    return block(statements);
}

std::optional<Statement> changing(Author& author, int /*depth*/) {
    const std::optional<Term> change = random_change(author, author.some_type(), 2);
    return change ? std::optional(evaluation(*change)) : std::nullopt;
}

std::optional<Statement> observing(Author& author, int /*depth*/) {
    if (!author.around.digest) return std::nullopt;
    const Term scalar = random_term(author, type_of(author.some_number()), 3);
    return stirring(*author.around.digest, scalar);
}

std::optional<Statement> using_result(Author& author, const std::optional<Term>& term) {
    if (!term) return std::nullopt;
    const std::optional<Place> place = random_place(author, term->type, Access::writable, 1);
    return evaluation(place ? assign(*place, "", *term) : *term);
}

std::optional<Statement> calling(Author& author, int /*depth*/) {
    if (author.functions.empty()) return std::nullopt;
    return using_result(author, random_call(author, author.random.pick(author.functions), 1));
}

std::optional<Statement> calling_wide(Author& author, int /*depth*/) {
    return using_result(author, random_wide_arithmetic(author, 1));
}

/// `precise float p = a * b + c;`, where the product need not be exact.
std::optional<Statement> unfused(Author& author, int /*depth*/) {
    const Type type = type_of(Scalar::float32);
    const std::optional<Place> place = random_place(author, type, Access::writable, 0);
    if (!place) return std::nullopt;
    const Term factor = random_term(author, type, 0);
    Term product = binary(factor, "*", literal(rounded(type.scalar, author.random.between(1, 9) / 10.0)));
    product.evaluate = [evaluate = product.evaluate] {
        return Value{{Scalar::float32, evaluate()[0].number}};
    };
    const Variable sum = author.new_variable(type, "p");
    return block({declaration("precise ", sum, binary(product, "+", random_term(author, type, 0))),
                  evaluation(assign(*place, "", read(sum)))});
}

std::optional<Statement> jumping(Author& author, int /*depth*/) {
    if (author.around.digest && !author.around.can_break && !author.random.one_in(4)) return std::nullopt;
    const Term condition = random_condition(author, 1);
    return branch(condition, some_jump(author));
}

std::optional<Statement> skipping_a_turn(Author& author, int /*depth*/) {
    if (!author.around.rising_counter) return std::nullopt;
    const Term condition = random_condition(author, 1);
    return branch(condition, evaluation(pre_step("+", Place(*author.around.rising_counter))));
}

std::optional<Statement> branching(Author& author, int depth) {
    if (depth == 0) return std::nullopt;
    const Term condition = random_condition(author, 2);
    const Statement then = random_block(author, depth - 1);
    switch (author.random.below(5)) {
        case 0: return branch(condition, then, *branching(author, depth));
        case 1:
        case 2: return branch(condition, then, random_block(author, depth - 1));
        default: return branch(condition, then);
    }
}

std::optional<Statement> switching(Author& author, int depth) {
    if (depth == 0) return std::nullopt;
    const Scalar scalar = author.random.one_in(4) ? Scalar::uint32 : Scalar::int32;
    const Term selector = binary(random_term(author, type_of(scalar), 1), "%", literal(scalar, 4));
    const Nested nested(author);
    author.around.can_break = true;
    std::vector<Case> cases(2 + author.random.below(3));
    const std::size_t default_at = author.random.below(cases.size() + 1);
    const std::size_t first = author.random.below(5);
    for (std::size_t at = 0; at < cases.size(); ++at) {
        const auto label = static_cast<int>((first + at * 2) % 5) - (scalar == Scalar::int32 ? 1 : 0);
        if (at != default_at) cases[at].label = literal(scalar, label);
        Statements body;
        if (!author.random.one_in(5))
            body.push_back(random_statement(author, author.random.one_in(2) ? depth - 1 : 0));
        if (author.random.one_in(2) || at + 1 == cases.size()) body.push_back(some_jump(author));
        cases[at].body = sequence(body);
    }
    return switch_on(selector, cases);
}

/// From 0 to 4, and known when compiling, when running, or for each turn.
Term loop_bound(Author& author) {
    switch (author.random.below(5)) {
        case 0: return read(author.inputs.taps);
        case 1: return read(author.inputs.count);
        case 2: return random_masked(author, 3, 1);
        default: return whole_number(author.random.between(0, 4));
    }
}

/// The caller has a Nested.
Statement loop_body(Author& author, const Variable& counter, bool rises, int depth,
                    const Statements& first = {}) {
    author.around.variables.push_back(counter);
    author.around.rising_counter = rises ? std::optional(counter) : std::nullopt;
    author.around.can_break = true;
    author.around.can_continue = true;
    return random_block(author, depth - 1, first);
}

std::optional<Statement> counting_up(Author& author, int depth) {
    if (depth == 0) return std::nullopt;
    const Nested nested(author);
    const Variable j = author.new_variable(type_of(Scalar::int32), "j", Access::read_only);
    const Statement start = declaration("", j, whole_number(author.random.pick({0, 0, -1, 1})));
    const Term bound = loop_bound(author);
    const Term condition = binary(read(j), author.random.pick({"<", "<", "<="}), bound);
    const Term step = author.random.pick(
        {pre_step("+", Place(j)), post_step(Place(j), "+"), assign(Place(j), "+", whole_number(2))});
    return for_loop(start, condition, step, loop_body(author, j, true, depth));
}

/// Loops that count down, that end on `!=`, or whose counter wraps around.
std::optional<Statement> counting_oddly(Author& author, int depth) {
    if (depth == 0) return std::nullopt;
    struct Header {
        Scalar scalar;
        double first;
        std::string_view relation;
        double bound;
        std::string_view op;
        double step;
    };
    const auto header = author.random.pick<Header>({{Scalar::int32, 2, ">=", 0, "-", 1},
                                                    {Scalar::int32, 3, ">", -2, "-", 2},
                                                    {Scalar::int32, -1, "!=", 2, "+", 1},
                                                    {Scalar::int32, 1, "<", 8, "*", 2},
                                                    {Scalar::int32, INT32_MAX - 2, ">", 0, "+", 1},
                                                    {Scalar::uint32, 2, "<", 3, "-", 1},
                                                    {Scalar::uint32, 5, "!=", 0, ">>", 1},
                                                    {Scalar::float32, 0, "<", 1.5, "+", 0.5}});
    const Nested nested(author);
    const Variable j = author.new_variable(type_of(header.scalar), "j", Access::read_only);
    return for_loop(declaration("", j, literal(header.scalar, header.first)),
                    binary(read(j), header.relation, literal(header.scalar, header.bound)),
                    assign(Place(j), header.op, literal(header.scalar, header.step)),
                    loop_body(author, j, false, depth));
}

std::optional<Statement> looping_while(Author& author, int depth) {
    if (depth == 0) return std::nullopt;
    const Nested nested(author);
    const Variable n = author.new_variable(type_of(Scalar::int32), "n", Access::read_only);
    const Statement start = declaration("", n, std::nullopt);
    Term goes_on = binary(post_step(Place(n), "+"), "<", loop_bound(author));
    if (author.random.one_in(2)) goes_on = binary(goes_on, "&&", random_condition(author, 1));
    switch (author.random.below(3)) {
        case 0: return block({start, while_loop(goes_on, loop_body(author, n, true, depth))});
        case 1: return block({start, do_loop(loop_body(author, n, true, depth), goes_on)});
        default: break;
    }
    const Statement exit = branch(unary('!', goes_on), jump(Flow::broke));
    return block({start, while_loop(literal(truth(true)), loop_body(author, n, true, depth, {exit}))});
}

}  // namespace

Statement random_declaration(Author& author, const Type& type) {
    const bool is_set = !author.random.one_in(5);
    const bool is_const = is_set && author.random.one_in(10);
    const Variable variable = author.new_variable(type, "v", is_const ? Access::constant : Access::writable);
    Statement statement = declaration(is_const ? "const " : "", variable,
                                      is_set ? std::optional(initialiser(author, type)) : std::nullopt);
    author.around.variables.push_back(variable);
    return statement;
}

Statement random_statement(Author& author, int depth) {
    constexpr std::array<Rule<Statement, int>, 12> rules = {{
        {60, changing},
        {20, observing},
        {50, calling},
        {4, calling_wide},
        {1, unfused},
        {20, jumping},
        {4, skipping_a_turn},
        {30, branching},
        {20, switching},
        {24, counting_up},
        {10, counting_oddly},
        {16, looping_while},
    }};
    const bool is_cut = author.next_is_cut();
    const Statement statement = by_some_rule(rules, author, depth);
    return is_cut ? Statement() : statement;
}

}  // namespace fragpu::generated
