#include "conformance/generated/statements.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace fragpu::generated {
namespace {

/// Each line on a new one, further in.
std::string indented(const std::string& text) {
    if (text.empty()) return text;
    std::string lines = "\n    ";
    for (const char c : text) append(lines, c, c == '\n' ? "    " : "");
    return lines;
}

/// Runs `body`, and again for as long as `goes_on()`.
template <class Test>
Flow repeat(const Statement& body, const Test& goes_on) {
    do {
        const Flow flow = body.run();
        if (flow == Flow::returned) return flow;
        if (flow == Flow::broke) break;
    } while (goes_on());
    return Flow::onward;
}

Flow run_cases(const std::vector<Case>& cases, double selected) {
    auto entry = std::ranges::find_if(
        cases, [&](const Case& each) { return each.label && each.label->number() == selected; });
    if (entry == cases.end())
        entry = std::ranges::find_if(cases, [](const Case& each) { return !each.label; });
    for (; entry != cases.end(); ++entry) {
        const Flow flow = entry->body.run();
        if (flow != Flow::onward) return flow == Flow::broke ? Flow::onward : flow;
    }
    return Flow::onward;
}

/// Arguments are copied in from left to right, and after the call out from left to right.
Value run_call(const Function& function, const std::vector<Argument>& arguments) {
    Values copies(arguments.size());
    std::vector<Offsets> homes(arguments.size());
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (const auto* const place = std::get_if<Place>(&arguments[at])) {
            homes[at] = place->locate();
            const bool is_read = function.parameters[at].passing == Passing::inout;
            copies[at] = is_read ? place->load(homes[at]) : zero_of(place->type());
        } else {
            copies[at] = std::get<Term>(arguments[at]).evaluate();
        }
    }
    for (std::size_t at = 0; at < arguments.size(); ++at)
        *function.parameters[at].variable.value = copies[at];
    *function.result.value = zero_of(function.result.type);
    function.body.run();
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (const auto* const place = std::get_if<Place>(&arguments[at]))
            place->store(homes[at], *function.parameters[at].variable.value);
    }
    return *function.result.value;
}

}  // namespace

Statement evaluation(const Term& term) {
    return {term.text + ';', [evaluate = term.evaluate] {
                evaluate();
                return Flow::onward;
            }};
}

Statement declaration(std::string_view qualifier, const Variable& variable,
                      const std::optional<Term>& initialiser) {
    return {concat(qualifier, declarator(variable.type, variable.name),
                   initialiser ? " = " + initialiser->as_operand() : "", ';'),
            [=] {
                *variable.value = initialiser ? initialiser->evaluate() : zero_of(variable.type);
                return Flow::onward;
            }};
}

Statement sequence(const Statements& statements) {
    std::vector<std::string> lines;
    for (const Statement& statement : statements) {
        if (!statement.text.empty()) lines.push_back(statement.text);
    }
    return {join(lines, "\n"), [statements] {
                for (const Statement& statement : statements) {
                    if (const Flow flow = statement.run(); flow != Flow::onward) return flow;
                }
                return Flow::onward;
            }};
}

Statement block(const Statements& statements) {
    const Statement inside = sequence(statements);
    return {concat('{', indented(inside.text), "\n}"), inside.run};
}

Statement jump(Flow flow) {
    constexpr std::array texts = {";", "break;", "continue;", "return;"};
    return {texts[static_cast<std::size_t>(flow)], [flow] { return flow; }};
}

Statement return_of(const Variable& result, const Term& term) {
    return {concat("return ", term.text, ';'), [=] {
                *result.value = term.evaluate();
                return Flow::returned;
            }};
}

Statement branch(const Term& condition, const Statement& then, const Statement& otherwise) {
    return {concat("if (", condition.text, ") ", then.text, otherwise.text.empty() ? "" : " else ",
                   otherwise.text),
            [=] { return condition.holds() ? then.run() : otherwise.run(); }};
}

Statement switch_on(const Term& selector, const std::vector<Case>& cases) {
    std::string text = concat("switch (", selector.text, ") {");
    for (const Case& each : cases)
        text += indented(
            concat(each.label ? "case " + each.label->text : "default", ':', indented(each.body.text)));
    return {text + "\n}", [=] { return run_cases(cases, selector.number()); }};
}

Statement for_loop(const Statement& start, const Term& condition, const Term& step, const Statement& body) {
    const Term steps_and_holds = binary(step, ",", condition);
    return {concat("for (", start.text, ' ', condition.text, "; ", step.text, ") ", body.text), [=] {
                start.run();
                return condition.holds() ? repeat(body, [&] { return steps_and_holds.holds(); })
                                         : Flow::onward;
            }};
}

Statement while_loop(const Term& condition, const Statement& body) {
    return {concat("while (", condition.text, ") ", body.text),
            branch(condition, do_loop(body, condition)).run};
}

Statement do_loop(const Statement& body, const Term& condition) {
    return {concat("do ", body.text, " while (", condition.text, ");"),
            [=] { return repeat(body, [&] { return condition.holds(); }); }};
}

std::string Function::definition() const {
    constexpr std::array qualifiers = {"", "out ", "inout "};
    std::vector<std::string> list;
    for (const auto& [passing, variable] : parameters)
        list.push_back(qualifiers[static_cast<std::size_t>(passing)] +
                       declarator(variable.type, variable.name));
    return concat(result.type.name, ' ', result.name, '(', join(list), ") ", body.text);
}

Term call(const Function& function, const std::vector<Argument>& arguments) {
    std::vector<std::string> texts;
    for (const Argument& argument : arguments) {
        const auto* const place = std::get_if<Place>(&argument);
        texts.push_back(place != nullptr ? place->text() : std::get<Term>(argument).as_operand());
    }
    return {function.result.type, concat(function.result.name, '(', join(texts), ')'), Precedence::postfix,
            [=] { return run_call(function, arguments); }};
}

}  // namespace fragpu::generated
