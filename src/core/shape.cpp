#include <fragpu/shape.hpp>

#include <algorithm>
#include <ostream>

#include <fragpu/detail/host_memory.hpp>

#include "support/fail.hpp"

namespace fragpu {

Shape::Shape(std::span<const std::size_t> extents) : rank_(0) {
    for (const std::size_t extent : extents) append_extent(extent);
    finish();
}

std::size_t Shape::operator[](std::size_t axis) const try {
    if (axis >= rank_) fail(Errc::out_of_range, "shape ", to_string(*this), " has no axis ", axis);
    return extents_[axis];
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void Shape::refuse_negative(std::int64_t extent) try {
    fail(Errc::bad_argument, "a shape cannot have the negative extent ", extent);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void Shape::append_extent(std::uint64_t extent) try {
    if (rank_ == max_rank) fail(Errc::shape_mismatch, "a shape has at most ", max_rank, " axes");
    if (extent > max_size) {
        fail(Errc::limit_exceeded, "extent ", extent, " is too large: an array has at most ", max_size,
             " elements");
    }
    extents_[rank_++] = static_cast<std::size_t>(extent);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void Shape::finish() try {
    if (rank_ == 0) fail(Errc::shape_mismatch, "a shape needs at least one axis");
    // Saturating keeps the product from overflowing, and still lets a later 0 empty it.
    std::uint64_t product = 1;
    for (std::size_t axis = 0; axis < rank_; ++axis) {
        product = std::min<std::uint64_t>(product * extents_[axis], max_size + 1);
    }
    if (product > max_size) {
        fail(Errc::limit_exceeded, "shape ", to_string(*this), " is too large: an array has at most ",
             max_size, " elements");
    }
    size_ = static_cast<std::size_t>(product);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

std::string detail::text_of(const Shape& shape) try {
    std::string text = "{";
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) append(text, axis > 0 ? ", " : "", shape[axis]);
    return text + "}";
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

std::ostream& detail::print(std::ostream& stream, const Shape& shape) { return stream << to_string(shape); }

}  // namespace fragpu
