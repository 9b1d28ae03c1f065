// How a value of one type becomes one of another.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler/clc/checker/context.hpp"

namespace fragpu::compiler::clc::checker {

/// What it gives where a value is wanted: an array becomes a pointer, and a named constant its number.
Operand value_of(Context& context, Operand operand);

/// A constant 0, as an integer or as a pointer.
bool is_null(const Operand& value);

/// Whether it becomes that type with no cast.
bool converts_to(const Operand& value, const Type& type);

/// Spells out a conversion of a value that is known to be allowed.
Operand converted(Context& context, Operand value, const Type& type);

/// As by assignment. `purpose` is for a message, such as "in an assignment".
Operand implicitly(Context& context, Operand operand, const Type& type, std::string_view purpose);

Operand cast_to(Context& context, Operand operand, const Type& type, std::size_t offset);

/// As a bool.
Operand condition_of(Context& context, Operand operand);

/// A scalar that is narrower than an int becomes one. Other values stay as they are.
Operand with_promotion(Context& context, Operand value);

/// For an array or a record it is an aggregate with no operands yet.
Operand zero_of(Context& context, const Type& type, std::size_t offset);

}  // namespace fragpu::compiler::clc::checker
