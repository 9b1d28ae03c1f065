// How a value of one type becomes another: by itself, or through a constructor.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/kernel/operand.hpp"

namespace fragpu::compiler {

/// How far apart two kinds of number are, if the first becomes the second by itself:
/// int -> uint -> float -> double. A call takes the overload with the least in all.
std::optional<int> conversion_cost(Scalar from, Scalar to);
std::optional<int> conversion_cost(const Type& from, const Type& to);

/// The type that both become by themselves, if there is one.
std::optional<Type> common_type(const Type& a, const Type& b);

/// The operand's numbers, converted as a constructor would.
ir::Values converted(Context& context, Operand operand, Scalar to);

/// Converts as an assignment does. An error reads "`what` is a `to`, but this is ...".
Operand coerce(Context& context, Operand operand, const Type& to, std::string_view what);

/// Throws unless the operand is one bool.
ir::Value condition_of(Context& context, Operand operand);

/// `type(arguments)`. An array's type may lack its lengths.
Operand construct(Context& context, const Type& type, Operands arguments, std::size_t offset);

/// A whole from exactly its members or parts, as braces and the constructors of structs and arrays make it.
Operand assemble(Context& context, const Type& type, Operands parts, std::size_t offset);

/// `declared`, with the lengths that it lacks taken from `given`.
Type completed(const Type& declared, const Type& given);

}  // namespace fragpu::compiler
