// Expressions that name memory, or a part of a value.
#pragma once

#include <cstddef>

#include "compiler/clc/checker/context.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler::clc::checker {

Operand place_of(Context& context, Variable& variable, std::size_t offset);

/// A variable with no name that starts as `value`, which is of its type.
Operand unnamed_place(Context& context, const Type& type, Operand value);

Operand dereference(Context& context, Operand pointer, std::size_t offset);
Operand address_of(Context& context, Operand place, std::size_t offset);
Operand first_element_address(Context& context, Operand array);

/// The place among its members of the one with this name, or of the anonymous one that holds it.
std::size_t member_index(Context& context, const Record& record, const Token& name);

/// `whole.name`, of a record or a vector.
Operand part_of(Context& context, Operand whole, const Token& name);

/// `base[index]`, of an array, a pointer or a vector.
Operand subscript(Context& context, Operand base, Operand index, std::size_t offset);

/// Throws at `offset` unless it can be assigned to.
void check_writable(const Context& context, const Operand& place, std::size_t offset);

}  // namespace fragpu::compiler::clc::checker
