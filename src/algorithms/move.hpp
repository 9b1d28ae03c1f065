// Algorithms in which each element of the result is one of the input's, of any type.
#pragma once

#include <cstddef>
#include <string_view>

#include <fragpu/detail/term.hpp>

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// The indices are not checked.
ArrayData gathered(Device& device, const ArrayData& x, const ArrayData& indices);

/// A matrix cut, or padded with zeros, to other extents.
ArrayData resized(Device& device, const ArrayData& matrix, const Shape& shape);

/// The values of `follower` broadcast to the shape of `leader`.
/// Throws Errc::shape_mismatch, naming the two and the call.
ArrayData values_beside(const detail::Term& leader, std::string_view leader_name,
                        const detail::Term& follower, std::string_view follower_name, std::string_view call);

}  // namespace fragpu::algorithms
