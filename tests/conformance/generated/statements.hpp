// Statements and functions. Each function here makes one kind: its text, and its meaning on the host.
#pragma once

#include <optional>
#include <variant>

#include "conformance/generated/places.hpp"

namespace fragpu::generated {

/// How a statement ended.
enum class Flow { onward, broke, continued, returned };

struct Statement {
    std::string text;
    std::function<Flow()> run = [] { return Flow::onward; };
};

using Statements = std::vector<Statement>;

Statement evaluation(const Term& term);
/// `qualifier` is such as "const ". With no initialiser the variable is zero.
Statement declaration(std::string_view qualifier, const Variable& variable,
                      const std::optional<Term>& initialiser);
/// One after another, in the surrounding scope.
Statement sequence(const Statements& statements);
Statement block(const Statements& statements);

Statement jump(Flow flow);
Statement return_of(const Variable& result, const Term& term);
/// `otherwise` can be empty.
Statement branch(const Term& condition, const Statement& then, const Statement& otherwise = {});

struct Case {
    std::optional<Term> label;  ///< None for `default`.
    Statement body;
};

Statement switch_on(const Term& selector, const std::vector<Case>& cases);
Statement for_loop(const Statement& start, const Term& condition, const Term& step, const Statement& body);
Statement while_loop(const Term& condition, const Statement& body);
Statement do_loop(const Statement& body, const Term& condition);

enum class Passing { in, out, inout };

struct Parameter {
    Passing passing;
    Variable variable;
};

struct Function {
    Variable result;  ///< It has the function's name and type.
    std::vector<Parameter> parameters{};
    Statement body{};

    std::string definition() const;
};

/// A Term for an `in` parameter, and a Place for the others.
using Argument = std::variant<Term, Place>;

Term call(const Function& function, const std::vector<Argument>& arguments);

}  // namespace fragpu::generated
