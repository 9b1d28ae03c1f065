#include "array/axes.hpp"

#include <algorithm>

#include "support/fail.hpp"

namespace fragpu::detail {

Extents extents_of(const Shape& shape) {
    Extents extents(shape.rank());
    for (std::size_t axis = 0; axis < extents.size(); ++axis) extents[axis] = shape[axis];
    return extents;
}

Shape shape_from(const Extents& extents) { return extents.empty() ? Shape(1) : Shape(extents); }

std::size_t checked_axis(std::string_view call, const Shape& shape, std::int64_t axis) {
    const auto rank = static_cast<std::int64_t>(shape.rank());
    if (axis < -rank || axis >= rank) {
        fail(Errc::out_of_range, call, ": shape ", to_string(shape), " has no axis ", axis,
             "; its axes are 0 to ", rank - 1, ", or ", -rank, " to -1");
    }
    return static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
}

std::size_t filled_axis(std::string_view call, const Shape& shape, std::int64_t axis) {
    const std::size_t at = checked_axis(call, shape, axis);
    if (shape[at] == 0)
        fail(Errc::shape_mismatch, call, " needs an element, but axis ", at, " of shape ", to_string(shape),
             " is empty");
    return at;
}

Shape with_extent(const Shape& shape, std::size_t axis, std::size_t extent) {
    Extents extents = extents_of(shape);
    extents[axis] = extent;
    return Shape(extents);
}

Shape without_axis(const Shape& shape, std::size_t axis) {
    Extents extents = extents_of(shape);
    extents.erase(extents.begin() + static_cast<std::ptrdiff_t>(axis));
    return shape_from(extents);
}

Shape broadcast_shape(std::string_view call, const Shape& a, const Shape& b) {
    if (a == b || b == Shape(1)) return a;
    if (a == Shape(1)) return b;
    const Shape& shorter = a.rank() < b.rank() ? a : b;
    Extents extents = extents_of(a.rank() < b.rank() ? b : a);
    for (std::size_t axis = 0; axis < shorter.rank(); ++axis) {
        std::size_t& extent = extents[extents.size() - shorter.rank() + axis];
        if (extent != shorter[axis] && extent != 1 && shorter[axis] != 1) {
            fail(Errc::shape_mismatch, call, " cannot broadcast shapes ", to_string(a), " and ", to_string(b),
                 "; counted from the last axis, extents must be equal or 1, and reshaped(x, {n, 1}) makes a "
                 "column");
        }
        if (extent == 1) extent = shorter[axis];
    }
    return Shape(extents);
}

bool broadcasts_to(const Shape& from, const Shape& to) {
    for (std::size_t back = 1; back <= from.rank(); ++back) {
        const std::size_t extent = from[from.rank() - back];
        if (extent != 1 && (back > to.rank() || extent != to[to.rank() - back])) return false;
    }
    return true;
}

Lines::Lines(const Shape& shape, std::size_t axis) : length(shape[axis]) {
    for (std::size_t other = 0; other < shape.rank(); ++other) {
        if (other != axis) (other < axis ? outer : inner) *= shape[other];
    }
}

}  // namespace fragpu::detail
