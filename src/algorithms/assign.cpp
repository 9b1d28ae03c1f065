// Changes a slice of an array. A small one is written in place, a texel at a time.
#include <algorithm>

#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/slices.hpp"
#include "array/terms.hpp"
#include "gl/transfer.hpp"

namespace fragpu::detail {
namespace {

using algorithms::Step;

/// A slice whose steps are positive, and values that have an extent for each of its axes.
struct Assignment {
    Assignment(std::vector<Picked> picked, const Term& given) : axes(std::move(picked)) {
        Extents counts;
        for (const Picked& axis : axes) counts.push_back(axis.count);
        values = refolded(given, Shape(counts));
        for (std::size_t at = 0; at < axes.size(); ++at) {
            Picked& axis = axes[at];
            const auto last = static_cast<std::int64_t>(axis.count) - 1;
            if (axis.step < 0) values = part_of(values, at, last, axis.count, -1);
            if (axis.step < 0) axis = {axis.start + last * axis.step, -axis.step, axis.count};
            if (axis.count == 1) axis.step = 1;
        }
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
        return inside ? chosen(*inside, indexed(values, shape, indices), old) : values;
    }

    std::vector<Picked> axes;
    Term values;
};

/// The texels that a slice touches. Some may be listed twice.
struct Spots {
    Shape shape;      ///< Its last axis goes along a run of neighbouring elements.
    Places starts;    ///< The first element of each run.
    std::size_t run;  ///< How many elements a run has.
    bool are_whole;   ///< The slice has all their elements, so they are its own texels in order.
    std::optional<std::size_t> first;  ///< If they are whole, and all in a row.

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
    const Places whole = Places::of(array.data.shape);
    Places places;
    for (std::size_t at = 0; at < assignment.axes.size(); ++at) {
        places.offset += whole.strides[at] * assignment.axes[at].start;
        places.strides[at] = whole.strides[at] * assignment.axes[at].step;
    }
    std::vector<Stretch> stretches = stretches_of(places, assignment.values.shape());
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
    const bool is_one_run = are_whole && has_runs && stretches.size() == 1;
    return {shape_from(extents), starts, run, are_whole,
            is_one_run ? std::optional(static_cast<std::size_t>(places.offset) / lanes) : std::nullopt};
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

/// The same for texels in a row, which take no expression to find.
void store_run(Device& device, const ArrayData& target, std::size_t first, const ArrayData& values) {
    Step step(device);
    step.input("values", values).output("result", target).uniform("first", first).files({"store_run.glsl"});
    step.run_groups(divide_up(values.texels(), Step::group_size));
}

/// A software device's memory is the host's, so a copy through the host is far quicker than its points.
void copy_texels(Device& device, const ArrayData& target, std::size_t first, const ArrayData& values) {
    std::vector<std::byte> bytes(values.bytes());
    gl::download(device.driver(), *values.texture, 0, bytes);
    inherit(target.texture->verdicts, values.texture->verdicts);
    gl::upload(device.driver(), *target.texture, first * texel_bytes(texel_format(target.type)), bytes,
               target.bytes());
}

Snapshot::Undo undo_of(const Array& array, const Term& spots) {
    Device& device = *array.state()->device;
    return [&device, spots,
            old = texels_at(device, Term(array), algorithms::values_of(spots))](const ArrayData& changed) {
        ArrayData restored = allocate(device, changed.type, changed.shape);
        gl::copy(device.driver(), *changed.texture, *restored.texture, changed.texels());
        store_texels(device, restored, spots, old);
        return restored;
    };
}

/// Returns whether it could. A point takes far longer than a texel of a whole pass.
bool assign_in_place(const Array& array, const Assignment& assignment) {
    const ArrayState& state = *array.state();
    Device& device = *state.device;
    const std::shared_ptr<Snapshot> held = Snapshot::held_of(state);
    if (state.data.texture.use_count() > (held ? 2 : 1)) return false;
    const Spots spots = spots_of(assignment, state);
    const DeviceInfo& info = device.driver().capabilities.info;
    const bool in_groups = Step::has_groups(device);
    const bool through_host = spots.first && !in_groups && info.software && info.context != Context::webgl;
    if (spots.shape.size() * (through_host || in_groups ? 4 : 32) > state.data.texels()) return false;

    Failures::refuse_if_failed(state.data.texture->verdicts);
    const ArrayData fresh = spots.are_whole
                                ? algorithms::values_of(assignment.values)
                                : texels_at(device, algorithms::fusable(assignment.applied_to(Term(array))),
                                            algorithms::values_of(spots.texels(state)));
    Snapshot::Undo undo = held ? undo_of(array, spots.texels(state)) : nullptr;
    if (through_host) {
        copy_texels(device, state.data, *spots.first, fresh);
    } else if (spots.first && in_groups) {
        store_run(device, state.data, *spots.first, fresh);
    } else {
        store_texels(device, state.data, spots.texels(state), fresh);
    }
    if (held) held->fall_back_on(std::move(undo));
    return true;
}

}  // namespace

void assign_slice(Array& array, const Term& values, std::span<const Subscript> subscripts) try {
    const ArrayState& state = require(array, "assign_slice");
    const algorithms::Job job("assign_slice", {Term(array), values});
    const std::vector<Picked> axes = picked_by("assign_slice", state.data.shape, subscripts);
    const Term on_device =
        values.device() ? values : Term(Node{Operation::cast, type_of(values), 1, state.device, {values}});
    const Term spread = broadcast_to(
        "assign_slice", on_device.node().is_bulky && values.device() ? algorithms::stored(values) : on_device,
        shape_of_slice(axes));
    if (spread.shape().size() == 0) return;
    const Assignment assignment(axes, spread);
    if (!assign_in_place(array, assignment)) update(array, assignment.applied_to(Term(array)));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
