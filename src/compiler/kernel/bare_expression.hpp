// An expression that a user wrote by itself, as on the command line. It is in the kernel language, but its
// numbers mix as C's do:
//
//   - a bool counts as an int in arithmetic, as an index and as an argument, though not in a comparison;
//   - an element of an array of small integers is an int;
//   - if its `real` type is double, so is every literal such as 0.1, and so is `sqrt(2)`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compiler/kernel/overload.hpp"
#include "compiler/syntax/token.hpp"
#include "compiler/target.hpp"

namespace fragpu::compiler {

struct Context;
struct Operand;

class BareExpression {
public:
    /// Errors call it `name`. Throws for what cannot be split into tokens.
    BareExpression(std::string_view name, std::string_view text, Scalar real);

    const Source& source() const { return source_; }
    const Tokens& tokens() const { return tokens_; }

    /// Its type, a scalar or a vector, if it sees the names in a parameter list. Throws for every mistake.
    Type type(std::string_view parameters, const Target& target) const;

    /// The lines that stand for it in a kernel. They `#include` its name, so errors show it as it was typed.
    std::string in_kernel() const;

private:
    std::string name_;
    Source source_;
    Tokens tokens_;
    Scalar real_;
};

// What the parser needs. Outside a bare expression these change nothing.

/// In a kernel, `fragpu_bare(real, expression)` holds one.
inline constexpr std::string_view bare_keyword = "fragpu_bare";

/// Makes bools ints.
void count_bools(Context& context, Operand& operand);

/// Makes a literal with no suffix a `real`.
Operand as_real(Context& context, Operand literal);

/// Converts the arguments of a built-in, and returns the overloads to choose from.
Overloads mix_arguments(Context& context, const Overloads& overloads, std::vector<Operand>& arguments);

}  // namespace fragpu::compiler
