// Which elements of an output belong to which work-item.
#pragma once

#include "clc/generated/author.hpp"

namespace fragpu::clc::generated {

/// An index that takes each value below its extent once.
struct Axis {
    std::string index;
    std::string extent_text;
    std::size_t extent;
};

using Axes = std::vector<Axis>;

/// A one-to-one map from the points of some axes to runs of elements: in any order of the axes, some of them
/// reversed, with padded rows and with gaps.
struct Layout {
    /// Unless it `is_affine` it may shuffle the points too.
    Layout(Author& author, const Axes& axes, bool is_affine);

    /// Of the first element at a point. These axes must have the extents of the constructor's.
    std::string index(Author& author, const Axes& axes) const;
    /// Up to the last that any point has.
    std::size_t elements() const { return base + (slots - 1) * stride + width; }

    std::size_t width = 1;   ///< The elements of a point.
    std::size_t stride = 1;  ///< At least `width`.
    std::size_t base = 0;
    std::size_t slots = 1;  ///< Points and padding.

private:
    struct Step {
        std::size_t axis;
        bool is_reversed;
        std::size_t padding;
        bool is_constant;  ///< Whether its extent is written as a number.
    };

    std::vector<Step> steps_;  ///< From the slowest to the quickest.
    bool is_shuffled_;
};

}  // namespace fragpu::clc::generated
