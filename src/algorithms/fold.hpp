// Reductions along one axis, of any element type.
#pragma once

#include <cstddef>
#include <string_view>

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/source.hpp"

namespace fragpu::algorithms {

/// How elements are joined.
struct Fold {
    compiler::LoneExpression combine;  ///< Of `a` and `b`.
    /// With it, elements are joined in any order. Without, order is kept, and `neutral` comes first, once.
    bool has_identity = true;
    Bits neutral{};
    bool is_bulky = false, has_loops = false;

    static Fold sum(Device& device, ElementType type);
    static Fold extreme(Device& device, ElementType type, detail::Extreme which);
    /// Throws for a mistake in a user's operation.
    static Fold custom(Device& device, ElementType type, std::string_view operation, const Bits& initial);
};

/// The result has the shape of `x` without the axis.
ArrayData folded(Device& device, const Source& x, std::size_t axis, const Fold& fold);

ArrayData axis_sum(Device& device, const Source& x, std::size_t axis);

/// The number that no other of the type is less than, or for Extreme::least greater than.
detail::Term identity_of(ElementType type, detail::Extreme which);

}  // namespace fragpu::algorithms
