// Changes a slice of an array. A small one is written in place, a texel at a time.
#include <algorithm>

#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/remap.hpp"
#include "array/slices.hpp"
#include "array/terms.hpp"
#include "core/copy.hpp"
#include "gl/transfer.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

using algorithms::Step;

/// A slice whose steps are positive, and a value for each of its elements, in flat order.
struct Assignment {
    Assignment(std::vector<Picked> picked, Term given) : axes(std::move(picked)), values(std::move(given)) {
        for (std::size_t at = 0; at < axes.size(); ++at) {
            Picked& axis = axes[at];
            if (axis.count == 1) axis.step = 1;
            if (axis.step > 0) continue;
            const auto last = static_cast<std::int64_t>(axis.count) - 1;
            values = part_of(refolded(values, counts()), at, last, axis.count, -1);
            axis = {axis.start + last * axis.step, -axis.step, axis.count};
        }
    }

    /// The slice's shape, with every axis of the array.
    Shape counts() const {
        Extents extents;
        for (const Picked& axis : axes) extents.push_back(axis.count);
        return Shape(extents);
    }

    /// Where the elements of that shape are in the array.
    Places places_within(const Shape& array) const {
        const Places whole = Places::of(array);
        Places places;
        for (std::size_t at = 0; at < axes.size(); ++at) {
            places.offset += whole.strides[at] * axes[at].start;
            places.strides[at] = whole.strides[at] * axes[at].step;
        }
        return places;
    }

    /// The whole array as it will be.
    Term applied_to(const Term& old) const {
        const Shape shape = old.shape();
        std::vector<AxisIndex> indices;
        std::optional<Term> inside;
        const auto require = [&inside](const Term& mask) { inside = inside ? both(*inside, mask) : mask; };
        for (std::size_t at = 0; at < axes.size(); ++at) {
            const auto step = static_cast<std::size_t>(axes[at].step);
            indices.push_back({along(at, -axes[at].start)});
            if (axes[at].count == shape[at]) continue;
            const Term distance =
                cast_to(ElementType::uint32, places_in(old.device(), shape, indices.back().places));
            require(is_inside(distance, (axes[at].count - 1) * step + 1));
            if (step == 1) continue;
            require(is_equal(distance % Term(step, ElementType::uint32), Term(0, ElementType::uint32)));
            indices.back() = {{}, cast_to(ElementType::int32, distance / Term(step, ElementType::uint32))};
        }
        const Term fresh = refolded(values, counts());
        return inside ? chosen(*inside, indexed(fresh, shape, indices), old) : fresh;
    }

    std::vector<Picked> axes;
    Term values;
};

/// The first texel of a slice that is one run of whole texels.
std::optional<std::size_t> start_of_run(const Assignment& assignment, const ArrayData& array) {
    const Places places = assignment.places_within(array.shape);
    std::int64_t span = 1;
    for (std::size_t at = 0; at < assignment.axes.size(); ++at)
        span += places.strides[at] * (static_cast<std::int64_t>(assignment.axes[at].count) - 1);
    const bool has_gaps = static_cast<std::size_t>(span) > assignment.values.shape().size();
    const int lanes = lanes_of(array.type);
    if (has_gaps || span % lanes != 0 || places.offset % lanes != 0) return std::nullopt;
    return static_cast<std::size_t>(places.offset / lanes);
}

/// The texels that a slice touches. Some may be listed twice.
struct Spots {
    Shape shape;      ///< Its last axis goes along a run of neighbouring elements.
    Places starts;    ///< The first element of each run.
    std::size_t run;  ///< How many elements a run has.
    bool are_whole;   ///< The slice has all their elements, so they are its own texels in order.

    /// Their indices.
    Term texels(const ArrayState& array) const {
        const int lanes = lanes_of(array.data.type);
        const Term within(
            Operation::min, ElementType::int32,
            {places_in(array.device, shape, along(shape.rank() - 1)) * integer(lanes), integer(run - 1)});
        return {Operation::shift_right,
                ElementType::int32,
                {places_in(array.device, shape, starts) + within, integer(lane_bits(array.data.type))}};
    }
};

Spots spots_of(const Assignment& assignment, const ArrayState& array) {
    const Places places = assignment.places_within(array.data.shape);
    std::vector<Stretch> stretches = stretches_of(places, assignment.counts());
    const bool has_runs = !stretches.empty() && stretches[0].stride == 1;
    const std::size_t run = has_runs ? stretches[0].extent : 1;
    const auto lanes = static_cast<std::size_t>(lanes_of(array.data.type));
    const auto is_aligned = [lanes](std::int64_t place) {
        return static_cast<std::size_t>(place) % lanes == 0;
    };
    const bool are_whole = run % lanes == 0 && is_aligned(places.offset) &&
                           std::all_of(stretches.begin() + (has_runs ? 1 : 0), stretches.end(),
                                       [&](const Stretch& each) { return is_aligned(each.stride); });
    if (has_runs) stretches[0] = {are_whole ? run / lanes : divide_up(run - 1, lanes) + 1, 0};

    Extents extents;
    Places starts{places.offset};
    std::ranges::reverse(stretches);
    for (const Stretch& each : stretches) {
        starts.strides[extents.size()] = each.stride;
        extents.push_back(each.extent);
    }
    return {shape_from(extents), starts, run, are_whole};
}

ArrayData texels_at(Device& device, const Term& x, const ArrayData& spots) {
    Step step(device);
    fuse(step.input("spots", spots), x);
    const ElementType type = type_of(x);
    return step.files({"pick_texels.glsl"})
        .make(type, spots.shape.size() * static_cast<std::size_t>(lanes_of(type)));
}

void store_texels(Device& device, const ArrayData& target, const Term& spots, const ArrayData& values) {
    const std::size_t count = spots.shape().size();
    Step step(device);
    fuse(step.input("values", values).output("result", target).uniform("points", count), spots);
    if (Step::has_groups(device))
        return step.files({"store_texels.glsl"}).run_groups(divide_up(count, Step::group_size));
    step.define("point_value", "values_texel").files({"points.glsl"}).run_points(count);
}

void store_run(Device& device, const ArrayData& target, std::size_t first, const ArrayData& values) {
    const DeviceInfo& info = device.driver().capabilities.info;
    if (!info.software || info.engine == Engine::compute || info.context == Context::webgl)
        return copy_to_run(device, values, target, first);
    // A software device's memory is the host's, so a copy through the host is far quicker than a draw.
    std::vector<std::byte> bytes(values.bytes());
    gl::download(device.driver(), *values.texture, 0, bytes);
    inherit(target.texture->verdicts, values.texture->verdicts);
    gl::upload(device.driver(), *target.texture, first * texel_bytes(texel_format(target.type)), bytes,
               target.bytes());
}

/// The values do not read the target.
void evaluate_in_run(Device& device, const ArrayData& target, std::size_t first, const Term& values) {
    const std::size_t count = texels_for(target.type, values.shape().size());
    Step step(device);
    fuse(step.output("result", target).uniform("run_start", first).uniform("run_length", count), values);
    step.files({"evaluate_run.glsl"}).run_over(first, count);
}

/// Without the verdicts, which may be on the values that were assigned.
ArrayData bare_copy_of(Device& device, const ArrayData& array) {
    ArrayData copy = allocate(device, array.type, array.shape);
    gl::copy(device.driver(), *array.texture, *copy.texture, array.texels());
    return copy;
}

Snapshot::Undo undo_of_spots(const Array& array, const Term& spots) {
    Device& device = *array.state()->device;
    return [&device, spots,
            old = texels_at(device, Term(array), algorithms::values_of(spots))](const ArrayData& changed) {
        ArrayData restored = bare_copy_of(device, changed);
        store_texels(device, restored, spots, old);
        return restored;
    };
}

Snapshot::Undo undo_of_run(Device& device, const ArrayData& array, std::size_t first, std::size_t elements) {
    ArrayData old = allocate(device, array.type, elements);
    copy_from_run(device, array, first, old);
    return [&device, first, old = std::move(old)](const ArrayData& changed) {
        ArrayData restored = bare_copy_of(device, changed);
        copy_to_run(device, old, restored, first);
        return restored;
    };
}

/// Returns whether it could, and that was quicker than a pass over the array.
bool assign_in_place(const Array& array, const Assignment& assignment) {
    const ArrayState& state = *array.state();
    Device& device = *state.device;
    const std::shared_ptr<Snapshot> held = Snapshot::held_of(state);
    if (state.data.texture.use_count() > (held ? 2 : 1)) return false;

    // How many texels of a whole pass take as long as one that is written in place.
    constexpr std::size_t store_cost = 4, point_cost = 32;
    Snapshot::Undo undo;
    if (const std::optional<std::size_t> first = start_of_run(assignment, state.data)) {
        const std::size_t count = texels_for(state.data.type, assignment.values.shape().size());
        if (count > state.data.texels() / store_cost) return false;
        Failures::refuse_if_failed(state.data.texture->verdicts);
        if (const Node& root = assignment.values.node(); !held && !root.is_array() && !root.is_bulky) {
            evaluate_in_run(device, state.data, *first, assignment.values);
            return true;
        }
        const ArrayData fresh = algorithms::values_of(assignment.values);
        if (held) undo = undo_of_run(device, state.data, *first, fresh.shape.size());
        store_run(device, state.data, *first, fresh);
    } else {
        const Spots spots = spots_of(assignment, state);
        const std::size_t cost = Step::has_groups(device) ? store_cost : point_cost;
        if (spots.shape.size() > state.data.texels() / cost) return false;
        Failures::refuse_if_failed(state.data.texture->verdicts);
        const Term texels = spots.texels(state);
        const ArrayData fresh =
            spots.are_whole ? algorithms::values_of(assignment.values)
                            : texels_at(device, algorithms::fusable(assignment.applied_to(Term(array))),
                                        algorithms::values_of(texels));
        if (held) undo = undo_of_spots(array, texels);
        store_texels(device, state.data, texels, fresh);
    }
    if (held) held->fall_back_on(std::move(undo));
    return true;
}

/// The values as a term of the array's device, with the slice's shape.
Term spread_over(const Shape& slice, const Term& values, const ArrayState& array) {
    const Node& given = values.node();
    const Term on_device = !given.device ? Term(Node{Operation::cast, given.type, 1, array.device, {values}})
                           : given.is_bulky ? algorithms::stored(values)
                                            : values;
    return given.shape == slice ? on_device : broadcast_to("assign_slice", on_device, slice);
}

}  // namespace

void assign_slice(Array& array, const Term& values, std::span<const Subscript> subscripts) try {
    const ArrayState& state = require(array, "assign_slice");
    if (values.node().device && values.node().device != state.device)
        fail(Errc::wrong_gpu, "assign_slice was given arrays of different GPUs");
    const Device::Call call(*state.device);
    std::vector<Picked> axes = picked_by("assign_slice", state.data.shape, subscripts);
    Term spread = spread_over(shape_of_slice(axes), values, state);
    if (spread.shape().size() == 0) return;
    const Assignment assignment(std::move(axes), std::move(spread));
    if (!assign_in_place(array, assignment)) update(array, assignment.applied_to(Term(array)));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
