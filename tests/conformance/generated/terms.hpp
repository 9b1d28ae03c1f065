// Typed expressions. Each function here makes one kind: its text, and its meaning on the host.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/generated/types.hpp"

namespace fragpu::generated {

/// Loosest first. Text has only the brackets that these call for, so that the parser is tested too.
enum class Precedence {
    comma,
    assignment,
    choice,
    logical_or,
    logical_xor,
    logical_and,
    bit_or,
    bit_xor,
    bit_and,
    equality,
    relation,
    shift,
    sum,
    product,
    prefix,
    postfix,
};

struct Term {
    Type type;
    std::string text;
    Precedence precedence;
    std::function<Value()> evaluate;

    /// The text, in brackets if it binds more loosely than `least`.
    std::string as_operand(Precedence least = Precedence::assignment) const;
    double number() const { return evaluate()[0].number; }
    bool holds() const { return number() != 0; }
};

using Terms = std::vector<Term>;
using Values = std::vector<Value>;
using Meaning = std::function<Value(const Values&)>;

/// The meaning that applies `function` to each component. Scalars stand for every component.
Meaning for_components(const std::function<Cell(const Value& operands)>& function);

Term literal(Cell cell);
Term literal(Scalar scalar, double number);
/// A float's literal with no suffix.
Term plain_literal(Cell cell);
/// A constructor of literals, or a literal.
Term literal(const Type& type, const Value& value);

/// `name(arguments)`, which are evaluated from left to right.
Term function_of(const Type& type, std::string_view name, const Terms& arguments, const Meaning& meaning);
/// The arguments' scalars in order, converted; or one scalar, repeated or on a diagonal; or a matrix,
/// resized.
Term constructor(const Type& type, const Terms& arguments);
/// An initialiser, with a term for each part.
Term braces(const Type& type, const Terms& parts);
Term c_cast(Scalar scalar, const Term& term);
/// The same text where its surroundings convert it.
Term implicitly(Scalar scalar, const Term& term);

/// `op` is one of + - ~ !
Term unary(char op, const Term& term);
/// Any operator that takes two values, `&&`, `||` and the comma too. Conversions must be made already.
Term binary(const Term& a, std::string_view op, const Term& b);
Term choice(const Term& condition, const Term& a, const Term& b);

}  // namespace fragpu::generated
