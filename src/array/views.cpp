// The views that are not slices.
#include <fragpu/detail/views.hpp>

#include <algorithm>
#include <numeric>

#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/slices.hpp"
#include "array/terms.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

std::string text_of(std::span<const std::int64_t> numbers) { return concat('{', join(numbers), '}'); }

/// The parts fit together, and there is one.
Term joined(std::span<const Term> parts, std::size_t axis) {
    if (parts.size() == 1) return parts[0];
    const Term front = joined(parts.first(parts.size() / 2), axis);
    const Term back = joined(parts.subspan(parts.size() / 2), axis);
    const std::size_t border = front.shape()[axis];
    const std::size_t length = border + back.shape()[axis];
    const Term whole_front = part_of(front, axis, 0, length);
    return chosen(is_less(places_in(front.device(), whole_front.shape(), along(axis)), integer(border)),
                  whole_front, part_of(back, axis, -static_cast<std::int64_t>(border), length));
}

/// Throws unless there is a part, and all have one shape but for the free axis.
void check_parts(std::string_view call, std::span<const Term> parts, std::optional<std::int64_t> free_axis) {
    if (parts.empty()) fail(Errc::bad_argument, call, " needs at least one array");
    const Shape first = parts[0].node().shape;
    const std::size_t axis = free_axis ? checked_axis(call, first, *free_axis) : 0;
    for (const Term& part : parts) {
        algorithms::common_device(call, {parts[0], part});
        const Shape shape = part.shape();
        if (shape == first || (free_axis && shape.rank() == first.rank() &&
                               with_extent(shape, axis, 0) == with_extent(first, axis, 0)))
            continue;
        fail(Errc::shape_mismatch, call, " cannot join shapes ", to_string(first), " and ", to_string(shape),
             free_axis ? concat("; they may differ only along axis ", axis) : "; they must be equal");
    }
}

/// The index in an axis of `extent` elements that an index outside it stands for.
Term inside_index(const Term& index, std::size_t extent, std::size_t before, Edge edge) {
    if (edge == Edge::clamp)
        return {Operation::min,
                ElementType::int32,
                {{Operation::max, ElementType::int32, {index, integer(0)}}, integer(extent - 1)}};
    const Term positive = cast_to(ElementType::uint32, index + integer(round_up(before, extent)));
    return cast_to(ElementType::int32, positive % Term(extent, ElementType::uint32));
}

}  // namespace

Term permute(const Term& x, std::span<const std::int64_t> order) try {
    const Shape old = x.node().shape;
    std::vector<AxisIndex> indices(old.rank());
    Extents extents;
    for (const std::int64_t given : order) {
        const std::size_t axis = checked_axis("permute", old, given);
        if (indices[axis].places != Places()) break;
        indices[axis].places = along(extents.size());
        extents.push_back(old[axis]);
    }
    if (extents.size() != old.rank() || order.size() != old.rank())
        fail(Errc::bad_argument, "permute: the order ", text_of(order), " must name each axis of shape ",
             to_string(old), " once");
    return indexed(x, Shape(extents), indices);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term reshaped(const Term& x, std::span<const std::int64_t> extents) try {
    const Shape old = x.node().shape;
    std::vector<std::int64_t> known(extents.begin(), extents.end());
    if (const auto open = std::ranges::find(known, -1); open != known.end()) {
        *open = 1;
        *open =
            static_cast<std::int64_t>(old.size() / std::max<std::size_t>(Shape(std::span(known)).size(), 1));
    }
    const Shape shape{std::span(known)};
    if (shape.size() != old.size())
        fail(Errc::shape_mismatch, "reshaped: the ", count_of(old.size(), "element", "elements"),
             " of shape ", to_string(old), " cannot have shape ", text_of(extents));
    return refolded(x, shape);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term flattened(const Term& x) try {
    return refolded(x, x.node().shape.size());
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term broadcast_to(std::string_view call, const Term& x, const Shape& shape) try {
    const Shape own = x.node().shape;
    if (!broadcasts_to(own, shape))
        fail(Errc::shape_mismatch, call, " cannot broadcast shape ", to_string(own), " to ",
             to_string(shape));
    Extents extents = extents_of(own);
    while (extents.size() > shape.rank()) extents.erase(extents.begin());
    return stretched(refolded(x, Shape(extents)), shape);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term concatenate(std::span<const Term> parts, std::int64_t axis) try {
    check_parts("concatenate", parts, axis);
    return joined(parts, checked_axis("concatenate", parts[0].shape(), axis));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term stack(std::span<const Term> parts, std::int64_t axis) try {
    check_parts("stack", parts, std::nullopt);
    Extents extents = extents_of(parts[0].shape());
    if (extents.size() == Shape::max_rank)
        fail(Errc::shape_mismatch, "stack cannot add an axis to shape ", to_string(parts[0].shape()),
             "; an array has at most 4");
    extents.push_back(parts.size());
    const std::size_t at = checked_axis("stack", Shape(extents), axis);
    extents.pop_back();
    extents.insert(extents.begin() + static_cast<std::ptrdiff_t>(at), 1);
    std::vector<Term> layers;
    for (const Term& part : parts) layers.push_back(refolded(part, Shape(extents)));
    return joined(layers, at);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term pad(const Term& x, std::span<const Margins> margins, Edge edge, const Term& fill) try {
    const Shape old = x.node().shape;
    if (margins.size() != 1 && margins.size() != old.rank())
        fail(Errc::shape_mismatch, "pad was given ", margins.size(), " pairs of widths for shape ",
             to_string(old), "; give one, or one for each axis");
    std::vector<std::int64_t> extents;
    for (std::size_t axis = 0; axis < old.rank(); ++axis) {
        const auto [before, after] = margins[axis % margins.size()];
        if (std::min(before, after) < 0 || std::max(before, after) > std::int64_t{Shape::max_size})
            fail(Errc::bad_argument, "pad: the widths along axis ", axis, " are ", before, " and ", after,
                 ", but they are from 0 to ", Shape::max_size);
        if (edge != Edge::zero && old[axis] == 0 && before + after > 0)
            fail(Errc::shape_mismatch, "pad: axis ", axis, " of shape ", to_string(old),
                 " has no edge to repeat");
        extents.push_back(before + static_cast<std::int64_t>(old[axis]) + after);
    }
    const Shape shape{std::span(extents)};
    std::vector<AxisIndex> indices;
    std::optional<Term> inside;
    for (std::size_t axis = 0; axis < old.rank(); ++axis) {
        const std::int64_t before = margins[axis % margins.size()].before;
        indices.push_back({along(axis, -before)});
        if (shape[axis] == old[axis]) continue;
        const Term index = places_in(x.device(), shape, indices.back().places);
        if (edge != Edge::zero)
            indices.back() = {{}, inside_index(index, old[axis], static_cast<std::size_t>(before), edge)};
        if (edge == Edge::zero)
            inside = inside ? both(*inside, is_inside(index, old[axis])) : is_inside(index, old[axis]);
    }
    const Term moved = indexed(x, shape, indices);
    return inside ? chosen(*inside, moved, fill) : moved;
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term roll(const Term& x, std::int64_t shift, std::optional<std::int64_t> axis) try {
    if (!axis) return refolded(roll(flattened(x), shift, 0), x.shape());
    const std::size_t at = checked_axis("roll", x.node().shape, *axis);
    const std::size_t length = x.shape()[at];
    if (length == 0) return x;
    const auto signed_length = static_cast<std::int64_t>(length);
    const std::int64_t moved = (shift % signed_length + signed_length) % signed_length;
    const Term has_wrapped = is_less(places_in(x.device(), x.shape(), along(at)), integer(moved));
    return chosen(has_wrapped, part_of(x, at, signed_length - moved, length), part_of(x, at, -moved, length));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term view_as(const Term& x, ElementType type) try {
    const algorithms::Job job("view_as", {x});
    const std::size_t from = size_in_bytes(type_of(x));
    const std::size_t to = size_in_bytes(type);
    Extents extents = extents_of(x.shape());
    if (from < to && extents.back() != to / from)
        fail(Errc::shape_mismatch, "view_as: an array of ", to_string(type), " needs a last axis of ",
             to / from, ", but the shape is ", to_string(x.shape()));
    if (from < to) extents.pop_back();
    if (from > to) extents.push_back(from / to);
    const Shape shape = shape_from(extents);
    return Term(job.result({type, shape, algorithms::values_of(x).texture}));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term component(const Term& vectors, std::int64_t which) try {
    const auto count = static_cast<std::int64_t>(size_in_bytes(type_of(vectors)) / sizeof(float));
    if (which < 0 || which >= count)
        fail(Errc::out_of_range, "component: a ", to_string(type_of(vectors)), " has no component ", which);
    return {Operation::component, ElementType::float32, {vectors, integer(which)}};
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
