// Makes the tree of an expression part of a step.
#pragma once

#include <fragpu/detail/term.hpp>

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// Lets the step read the term as it would an input `x`, by computing it where it is read. The code follows
/// from the tree's structure and from how its views lie in texels: its numbers and strides are uniforms.
void fuse(Step& step, const detail::Term& x);

/// The term, or if it is too bulky for a step to have many copies of its code, its array.
detail::Term fusable(const detail::Term& term);

/// The term's array, after running it if it is not one already.
ArrayData values_of(const detail::Term& term);

/// The term of that array.
detail::Term stored(const detail::Term& term);

}  // namespace fragpu::algorithms
