// C's rules for making one type of another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/clc/checker/context.hpp"

namespace fragpu::compiler::clc::checker {

inline Type int_type() { return numbers(ir::Type::i32); }
inline Type size_type() { return numbers(ir::Type::u32); }
inline Type bool_type() { return numbers(ir::Type::boolean); }

inline bool is_void(const Type& type) { return type.kind == Type::Kind::nothing; }
inline bool is_aggregate(const Type& type) { return type.is_array() || type.is_record(); }

/// Of integers or bools, in any number of lanes.
inline bool is_integral(const Type& type) { return type.is_numbers() && !is_real(type.scalar); }
inline bool is_integral_scalar(const Type& type) { return type.is_scalar() && is_integral(type); }

constexpr bool is_vector_length(std::uint64_t lanes) {
    return (lanes >= 2 && lanes <= 4) || lanes == 8 || lanes == 16;
}

/// Whether it has a size.
bool is_complete(const Type& type);

/// How many arrays, pointers and records lie one inside another. A pointer hides what a record holds.
std::size_t depth_of(const Type& type);

/// Whether it is or holds a pointer, a bool or an event, which a host cannot give a kernel as bytes.
bool is_device_only(Context& context, const Type& type);

/// The type of the value in such a place.
Type unqualified(Type type);

/// With the qualifiers of `extra` too, and its space unless that is private.
Type qualified(Type type, const Type& extra);

/// As it is in a place whose address is only sure to be a multiple of `alignment`.
Type aligned_at_most(Type type, std::size_t alignment);

/// `length` is 0 if it is not known. Throws if there can be no such array.
Type array_of(const Context& context, std::size_t offset, const Type& element, std::uint64_t length);

/// What C computes with in place of a scalar that is narrower than an int.
ir::Type promoted(ir::Type scalar);

/// The one that the other converts to, without promotion.
ir::Type higher_ranked(ir::Type a, ir::Type b);

/// The type of a comparison of two such values.
Type truth_of(const Type& type);

/// The type that OpenCL gives this name, such as `uint`, `float4` or `size_t`, if any.
std::optional<Type> predefined_type(Context& context, const std::string& name);

/// Whether it is `size_t` or one of the others whose width is the device's choice.
bool is_address_sized(std::string_view name);

/// For a message: in quotes, without the outermost qualifiers.
std::string in_quotes(const Type& type);

}  // namespace fragpu::compiler::clc::checker
