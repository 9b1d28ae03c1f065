// Makes the tree of an expression part of a step.
#pragma once

#include <fragpu/detail/term.hpp>

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// Gives the step `x(index)` and `x_quad(quad)`, which compute the term where they are called. The code
/// follows only from the tree's structure: its numbers are uniforms.
void fuse(Step& step, const detail::Term& x);

/// The term, or if it is too bulky for a step to have many copies of its code, its array.
detail::Term fusable(const detail::Term& term);

/// The term's array, after running it if it is not one already.
ArrayData values_of(const detail::Term& term);

/// A term of uint32 that is 1 where the mask is true, and 0 elsewhere.
detail::Term ones_where(const detail::Term& mask);

}  // namespace fragpu::algorithms
