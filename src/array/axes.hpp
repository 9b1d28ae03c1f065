// Arithmetic on shapes. What throws names the public `call`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <fragpu/shape.hpp>

namespace fragpu::detail {

using Extents = std::vector<std::size_t>;

Extents extents_of(const Shape& shape);

/// With no extents, {1}.
Shape shape_from(const Extents& extents);

/// A negative axis counts from the end. Throws Errc::out_of_range if there is no such axis.
std::size_t checked_axis(std::string_view call, const Shape& shape, std::int64_t axis);
/// The same, and Errc::shape_mismatch if it has no element.
std::size_t filled_axis(std::string_view call, const Shape& shape, std::int64_t axis);

Shape with_extent(const Shape& shape, std::size_t axis, std::size_t extent);
Shape without_axis(const Shape& shape, std::size_t axis);

/// By NumPy's rule. Throws Errc::shape_mismatch.
Shape broadcast_shape(std::string_view call, const Shape& a, const Shape& b);

/// Whether one shape stretches to the other, once it has shed any extra leading axes of one element.
bool broadcasts_to(const Shape& from, const Shape& to);

/// An array as lines along one axis: the products of its extents before that axis, along it and after it.
struct Lines {
    Lines(const Shape& shape, std::size_t axis);

    /// Without `inner` if that is 1.
    Shape shape() const { return inner == 1 ? Shape(outer, length) : Shape(outer, length, inner); }

    std::size_t outer = 1, length, inner = 1;
};

}  // namespace fragpu::detail
