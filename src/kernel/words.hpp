// The words that GLSL gives a meaning to.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <fragpu/element.hpp>

#include "support/value_type.hpp"

namespace fragpu::kernel {

inline constexpr std::array element_types = {ElementType::float32, ElementType::vec2,   ElementType::vec4,
                                             ElementType::int32,   ElementType::uint32, ElementType::uint8,
                                             ElementType::rgba8,   ElementType::float64};

/// "float", "ivec2", "mat4", "f64" and the like.
std::optional<ValueType> value_type_named(std::string_view word);

/// An element type as a parameter list spells it.
std::optional<ElementType> element_type_named(std::string_view word);

/// The GLSL type that a kernel reads an element as.
std::string_view glsl_type(ElementType type);

/// Whether a kernel's result of a GLSL type can be stored as this element.
bool can_store(std::string_view result_type, ElementType type);

/// Whether the word is a scalar, vector or matrix type.
bool is_type(std::string_view word);

/// Whether the word is part of the grammar that kernels use, so that it can name nothing.
bool is_keyword(std::string_view word);

/// Whether some driver would refuse the word as a name, although kernels have no other use for it.
bool is_reserved(std::string_view word);

/// Whether some version of GLSL may have a function of that name.
bool is_built_in_function(std::string_view word);

/// Whether the word is a function that compares neighbouring fragments.
bool is_derivative(std::string_view word);

bool is_precision(std::string_view word);

}  // namespace fragpu::kernel
