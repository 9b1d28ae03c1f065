// Makes the tree of an expression part of a step.
#pragma once

#include <functional>
#include <span>
#include <string>

#include <fragpu/detail/term.hpp>

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// Lets the step read the term as it would an input `x`, by computing it where it is read. The code follows
/// from the tree's structure and from how its views lie in texels: its numbers and strides are uniforms.
void fuse(Step& step, const detail::Term& x);

/// For a number that stands for a variable of the step, the GLSL of that texel. For any other, nothing.
using Variables = std::function<std::string(const detail::Node&)>;

/// Lets the step read term k as `x_texel<k>(texel)`. The terms have one type, and the shape or one element.
/// Together they keep to the limits of one term.
void fuse_each(Step& step, std::span<const detail::Term> terms, const Shape& shape, Variables variables);

/// The term, or if it is too bulky for a step to have many copies of its code, its array.
detail::Term fusable(const detail::Term& term);

/// The term's array, after running it if it is not one already.
ArrayData values_of(const detail::Term& term);

/// The term of that array.
detail::Term stored(const detail::Term& term);

}  // namespace fragpu::algorithms
