#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <fragpu/detail/views.hpp>

namespace fragpu::detail {

/// The indices that a subscript picks along one axis.
struct Picked {
    std::int64_t start = 0, step = 1;
    std::size_t count = 1;
    bool drops_axis = false;
};

/// One for each axis of the shape. Throws, naming the call, for a step of 0, an index outside its axis, or
/// too many subscripts.
std::vector<Picked> picked_by(std::string_view call, const Shape& shape,
                              std::span<const Subscript> subscripts);

Shape shape_of_slice(std::span<const Picked> axes);

/// `count` elements along one axis, from `start` on. Those outside the term have any values.
Term part_of(const Term& x, std::size_t axis, std::int64_t start, std::size_t count, std::int64_t step = 1);

}  // namespace fragpu::detail
