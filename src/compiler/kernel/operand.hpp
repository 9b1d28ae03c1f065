#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/ir/arithmetic.hpp"
#include "compiler/kernel/library.hpp"
#include "compiler/kernel/module.hpp"
#include "compiler/kernel/types.hpp"

namespace fragpu::compiler {

/// Where a value may be stored. It has a variable for each leaf of its type, and the arrays around a leaf are
/// flattened into that variable's row: `Point p[8]` is two rows of eight, of x and of y.
struct Cells {
    std::vector<ir::VariableRef> leaves;
    ir::Value index;  ///< Its position among the values like it.
    ir::Value guard;  ///< Whether it is here. An index outside its array makes this false.
};

/// What an expression gives.
struct Operand {
    Type type{};
    ir::Values scalars{};  ///< Empty until a place is read, and for a literal that its type cannot hold.
    std::vector<Cells> place{};  ///< A computed index into a vector leaves several, with exclusive guards.
    std::string_view read_only =
        "this is not a variable, so it cannot be changed";  ///< Why it cannot be changed; empty if it can.
    std::optional<double>
        exact{};              ///< Of literals with no suffix: their value in full, in case a double needs it.
    bool is_literal = false;  ///< It is one literal, perhaps with a sign.
    std::size_t offset = 0;
};

using Operands = std::vector<Operand>;

/// What the parser's helpers work with.
struct Context {
    /// The library's own code has no module.
    Context(const Source& text, Library& functions, Module* made)
        : source(text),
          library(functions),
          module(made),
          arithmetic(builder, functions, made != nullptr,
                     made != nullptr ? made->options.math : Math::accurate) {}

    /// Says where the next instructions come from, and throws there if there are too many already.
    void locate(std::size_t offset);

    /// As locate(), after counting work that makes no instructions.
    void spend(std::size_t work, std::size_t offset) {
        builder.count_work(work);
        locate(offset);
    }

    /// As Type::parts(). To the library's generic functions, a scalar is a vector of one.
    std::size_t parts_of(const Type& type) const {
        return module == nullptr && type.is_scalar() ? 1 : type.parts();
    }

    /// Returns the operand. Under Checks::nan, the element fails if it has a NaN.
    Operand checked(Operand operand);

    const Source& source;
    Library& library;
    Module* module;
    ir::Builder builder{};
    ir::Arithmetic arithmetic;
    std::optional<Scalar> bare_real{};  ///< Set within a bare expression; see bare_expression.hpp.
};

inline Operand make_operand(Type type, ir::Values scalars, std::size_t offset) {
    return {.type = std::move(type), .scalars = std::move(scalars), .offset = offset};
}

Operand zero_of(Context& context, const Type& type, std::size_t offset);

bool is_constant(const Operand& operand);

}  // namespace fragpu::compiler
