#include "array/slices.hpp"

#include <algorithm>

#include "array/axes.hpp"
#include "array/remap.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

/// As Python's slices: an end below 0 counts from the axis's end, and one beyond it is cut.
Picked picked_by_range(const Range& range, std::int64_t extent) {
    const std::int64_t longest = std::max<std::int64_t>(extent, 1);
    const std::int64_t step = std::clamp(range.step.value_or(1), -longest, longest);
    const std::int64_t lowest = step > 0 ? 0 : -1;
    const std::int64_t highest = lowest + extent;
    const auto end = [&](const std::optional<std::int64_t>& given, std::int64_t otherwise) {
        return given ? std::clamp(*given < 0 ? *given + extent : *given, lowest, highest) : otherwise;
    };
    const std::int64_t start = end(range.start, step > 0 ? lowest : highest);
    const std::int64_t distance = end(range.stop, step > 0 ? highest : lowest) - start;
    const std::int64_t count = (distance + step + (step > 0 ? -1 : 1)) / step;
    return {start, step, static_cast<std::size_t>(std::max<std::int64_t>(count, 0))};
}

}  // namespace

std::vector<Picked> picked_by(std::string_view call, const Shape& shape,
                              std::span<const Subscript> subscripts) {
    if (subscripts.size() > shape.rank()) {
        fail(Errc::shape_mismatch, call, " was given ", subscripts.size(), " subscripts, but shape ",
             to_string(shape), " has ", count_of(shape.rank(), "axis", "axes"));
    }
    std::vector<Picked> axes;
    axes.reserve(shape.rank());
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
        const auto extent = static_cast<std::int64_t>(shape[axis]);
        if (axis >= subscripts.size()) {
            axes.push_back({0, 1, shape[axis]});
            continue;
        }
        const Subscript& subscript = subscripts[axis];
        if (subscript.range.step == 0)
            fail(Errc::bad_argument, call, ": the step along axis ", axis, " of shape ", to_string(shape),
                 " is 0");
        const std::int64_t index = subscript.index.value_or(0);
        if (subscript.index && (index < -extent || index >= extent))
            fail(Errc::out_of_range, call, ": index ", index, " is outside axis ", axis, " of shape ",
                 to_string(shape));
        axes.push_back(subscript.index ? Picked{index < 0 ? index + extent : index, 1, 1, true}
                                       : picked_by_range(subscript.range, extent));
    }
    return axes;
}

Shape shape_of_slice(std::span<const Picked> axes) {
    Extents extents;
    for (const Picked& axis : axes) {
        if (!axis.drops_axis) extents.push_back(axis.count);
    }
    return shape_from(extents);
}

Term part_of(const Term& x, std::size_t axis, std::int64_t start, std::size_t count, std::int64_t step) {
    Places places{start};
    places.strides[axis] = step;
    return indexed_along(x, with_extent(x.shape(), axis, count), axis, {places});
}

Term slice(const Term& x, std::span<const Subscript> subscripts) try {
    const std::vector<Picked> axes = picked_by("slice", x.node().shape, subscripts);
    std::vector<AxisIndex> indices;
    std::size_t kept = 0;
    for (const Picked& axis : axes) {
        Places& places = indices.emplace_back(AxisIndex{{axis.start}}).places;
        if (!axis.drops_axis) places.strides[kept++] = axis.step;
    }
    return indexed(x, shape_of_slice(axes), indices);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
