#pragma once

#include <functional>
#include <utility>

#include "array/fusion.hpp"
#include "array/node.hpp"

namespace fragpu::algorithms {

/// The numbers that the first pass of an algorithm reads, which need not be stored anywhere.
struct Source {
    Source(ElementType number, const Shape& extents, std::function<void(Step&)> provider)
        : type(number), shape(extents), provide(std::move(provider)) {}

    Source(const ArrayData& array)
        : Source(array.type, array.shape, [array](Step& step) { step.input("x", array); }) {}

    Source(const detail::Term& term)
        : Source(term.node().type, term.shape(), [x = fusable(term)](Step& step) { fuse(step, x); }) {}

    ElementType type;
    Shape shape;
    /// Gives a step `x`, with those of the reads of input.glsl and numbers.glsl that it will use.
    std::function<void(Step&)> provide;
};

}  // namespace fragpu::algorithms
