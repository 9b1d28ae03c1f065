#include "compiler/passes/reads.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "compiler/passes/known_inside.hpp"
#include "compiler/passes/storage.hpp"
#include "compiler/passes/texels.hpp"

namespace fragpu::compiler {
namespace {

/// A flat array has one axis, which is as long as it has elements.
ir::Value extent_along(ir::Builder& builder, const ir::Values& operands, std::size_t axis) {
    return builder.add(
        {operands.size() == 2 ? ir::Op::size : ir::Op::extent, ir::Type::i32, {operands[0]}, axis});
}

bool has_axis(unsigned axes, std::size_t axis) { return (axes >> axis & 1U) != 0; }

ir::Value is_inside_others(ir::Builder& builder, const ir::Values& operands, unsigned known) {
    ir::Value inside = builder.boolean(true);
    for (std::size_t axis = 0; axis + 1 < operands.size(); ++axis) {
        if (!has_axis(known, axis))
            inside = builder.both(inside,
                                  builder.inside(operands[axis + 1], extent_along(builder, operands, axis)));
    }
    return inside;
}

}  // namespace

ir::Value is_inside(ir::Builder& builder, const ir::Values& operands) {
    return is_inside_others(builder, operands, 0);
}

Reads::Reads(ir::Builder& builder, const Plan& plan, const Variant& variant,
             std::span<const Parameter> inputs)
    : builder_(builder),
      arithmetic_(builder, plan.module.library),
      plan_(plan),
      variant_(variant),
      inputs_(inputs) {}

void Reads::fetch_near(ir::Value texel) {
    texel_ = texel;
    for (const NearRead& read : plan_.near_reads) {
        for (int lane = 0; lane < variant_.lanes() && is_shared(read); ++lane) near_channel(read, lane, 0);
    }
}

ir::Value Reads::in_lane(const ir::Instruction& read, const ir::Values& operands, int lane) {
    const std::optional<NearRead> near_read = as_near_read(read, plan_.module.indices);
    if (!near_read || !is_shared(*near_read)) return alone(read, operands);

    const Parameter& input = input_of(operands[0]);
    if (input.edge == Edge::clamp && is_shared_all_the_way(*near_read))
        return clamped(read, operands, *near_read, lane, 0);
    const ir::Value shared = near_value(read, *near_read, lane);
    const ir::Value inside = is_inside_others(builder_, operands, axes_inside(read));
    if (input.edge == Edge::zero || inside->is(1))
        return builder_.select(inside, shared, builder_.zero(read.type));
    const ir::VariableRef value = ir::new_variable(input.name, read.type);
    builder_.store(value, shared);
    const ir::Value outside = builder_.opposite(inside);
    builder_.branch(outside, builder_.capture([&] { builder_.store(value, alone(read, operands)); }));
    return builder_.load(value);
}

ir::Value Reads::alone(const ir::Instruction& read, const ir::Values& operands) {
    return anywhere(operands, static_cast<std::size_t>(read.number), axes_inside(read));
}

ir::Value Reads::anywhere(const ir::Values& operands, std::size_t component, unsigned inside) {
    const Parameter& input = input_of(operands[0]);
    ir::Value flat = builder_.integer(0);
    for (std::size_t axis = 0; axis < input.rank(); ++axis) {
        const ir::Value extent = extent_along(builder_, operands, axis);
        const ir::Value given = operands[axis + 1];
        const ir::Value index =
            input.edge == Edge::zero || has_axis(inside, axis)
                ? builder_.convert(ir::Type::i32, given)
                : arithmetic_.call(input.edge == Edge::wrap ? "wrapped_index" : "clamped_index",
                                   {given, extent});
        flat = builder_.op(ir::Op::add, {builder_.op(ir::Op::multiply, {flat, extent}), index});
    }
    const ir::Value value = decoded(builder_, arithmetic_, *input.element, component, [&](std::size_t part) {
        return builder_.add({ir::Op::element, channel_type(*input.element), {operands[0], flat}, part});
    });
    return input.edge == Edge::zero ? builder_.select(is_inside_others(builder_, operands, inside), value,
                                                      builder_.zero(value->type))
                                    : value;
}

/// Beside what the host has shown, an element's own index is inside an array that has the result's extents.
unsigned Reads::axes_inside(const ir::Instruction& read) const {
    if (read.name == known_inside) return ~0U;
    const Variant::Argument& argument = variant_.arguments[read.array_number()];
    unsigned axes = argument.axes_inside;
    const std::size_t rank = read.operands.size() - 1;
    const bool index_is_split =
        variant_.tile.elements() > 0 && variant_.has_rows && plan_.module.indices == 1;
    if (!argument.matches || rank != plan_.module.indices || index_is_split) return axes;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        if (read.operands[axis + 1]->op == ir::Op::index && read.operands[axis + 1]->number == axis)
            axes |= 1U << axis;
    }
    return axes;
}

bool Reads::is_shared(const NearRead& read) const {
    // With more elements a texel than the result, the lane to read would differ between fragments.
    return variant_.arguments[read.parameter].matches && !variant_.one_lane &&
           lanes_of(*inputs_[read.parameter].element) <= variant_.lanes() &&
           std::ranges::find(plan_.near_reads, read) != plan_.near_reads.end();
}

/// Whether each read between this one and the element itself is shared too.
bool Reads::is_shared_all_the_way(const NearRead& read) const {
    const auto is_between = [&read](const NearRead& other) {
        return other.parameter == read.parameter &&
               std::equal(other.offsets.begin(), other.offsets.end(), read.offsets.begin(),
                          [](int part, int whole) {
                              return std::clamp(part, std::min(whole, 0), std::max(whole, 0)) == part;
                          });
    };
    double places = 1;
    for (const int offset : read.offsets) places *= std::abs(offset) + 1;
    return static_cast<double>(std::ranges::count_if(plan_.near_reads, is_between)) == places;
}

/// A clamped read is the furthest of those on its way that is inside the array, so it needs no fetch of its
/// own. The axes before `axis` are settled.
ir::Value Reads::clamped(const ir::Instruction& read, const ir::Values& operands, NearRead place, int lane,
                         std::size_t axis) {
    if (axis + 1 == operands.size()) return near_value(read, place, lane);
    int& reached = place.offsets.at(axis);
    const int offset = std::exchange(reached, 0);
    ir::Value value = clamped(read, operands, place, lane, axis + 1);
    while (reached != offset) {
        reached += offset > 0 ? 1 : -1;
        const ir::Value index = builder_.op(
            ir::Op::add, {operands[axis + 1], builder_.integer(operands[axis + 1]->type, reached - offset)});
        const ir::Value inside = builder_.inside(index, extent_along(builder_, operands, axis));
        value = builder_.select(inside, clamped(read, operands, place, lane, axis + 1), value);
    }
    return value;
}

ir::Value Reads::near_value(const ir::Instruction& read, const NearRead& place, int lane) {
    return decoded(builder_, arithmetic_, *inputs_[place.parameter].element,
                   static_cast<std::size_t>(read.number),
                   [&](std::size_t part) { return near_channel(place, lane, part); });
}

/// A stride is 4q + r, with r known here. So the read's lane is known too, and its texel is the fragment's
/// own, plus a multiple of each q, plus a constant.
ir::Value Reads::near_channel(const NearRead& read, int lane, std::size_t part) {
    const auto times = [this](ir::Value value, int factor) {
        return builder_.op(ir::Op::multiply, {value, builder_.integer(factor)});
    };
    const ElementType type = *inputs_[read.parameter].element;
    const ir::Value result = builder_.add({ir::Op::array, ir::Type::array, {}, inputs_.size()});
    const std::size_t last_axis = plan_.module.indices - 1;
    ir::Value texel = times(texel_, variant_.lanes() / lanes_of(type));
    ir::Value stride = builder_.integer(1);
    int distance = lane + read.offsets[last_axis];
    for (std::size_t axis = last_axis; axis-- > 0;) {
        stride = builder_.op(ir::Op::multiply,
                             {stride, builder_.add({ir::Op::extent, ir::Type::i32, {result}, axis + 1})});
        const ir::Value quarter = builder_.op(ir::Op::shift_right, {stride, builder_.integer(2)});
        texel = builder_.op(ir::Op::add, {texel, times(quarter, read.offsets[axis] * (4 / lanes_of(type)))});
        distance += read.offsets[axis] * variant_.stride_residues[axis];
    }
    texel = builder_.op(ir::Op::add, {texel, builder_.integer(distance >> lane_bits(type))});
    const bool is_own = texel == texel_ && !variant_.arguments[read.parameter].layered;
    const ir::Value array = builder_.add({ir::Op::array, ir::Type::array, {}, read.parameter});
    return fetch_channel(builder_, array, type, is_own ? nullptr : texel, distance & (lanes_of(type) - 1),
                         part);
}

}  // namespace fragpu::compiler
