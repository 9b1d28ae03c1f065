// Moves the elements of a term by rewriting its leaves. Nothing here checks an argument. An index may lead
// outside the term: that gives some value, which the caller does not choose.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "array/node.hpp"

namespace fragpu::detail {

/// The int32 that `places` gives each element of a shape.
Term places_in(const std::shared_ptr<Device>& device, const Shape& shape, Places places);

/// Each element's index along an axis, plus `offset`.
Places along(std::size_t axis, std::int64_t offset = 0);

/// Neighbouring axes along which places go up evenly.
struct Stretch {
    std::size_t extent;
    std::int64_t stride;
};

/// The last comes first.
std::vector<Stretch> stretches_of(const Places& places, const Shape& shape);

/// An index along one axis of the source: `places` of the new shape, or a term of int32 that broadcasts to
/// it.
struct AxisIndex {
    Places places{};
    std::optional<Term> computed{};
};

/// `source[indices...]`, with one index for each of its axes.
Term indexed(const Term& source, const Shape& shape, std::span<const AxisIndex> indices);

/// The same with each axis as it is, but for one.
Term indexed_along(const Term& source, const Shape& shape, std::size_t axis, AxisIndex index);

/// `source` broadcast to a shape.
Term stretched(const Term& source, const Shape& shape);

/// The same elements in flat order, with other extents.
Term refolded(const Term& source, const Shape& shape);

}  // namespace fragpu::detail
