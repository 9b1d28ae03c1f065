#include "compiler/passes/reads.hpp"

#include <algorithm>
#include <bit>

namespace fragpu::compiler {
namespace {

/// A flat array has one axis, which is as long as it has elements.
ir::Value extent_along(ir::Builder& builder, const ir::Values& operands, std::size_t axis) {
    return builder.add(
        {operands.size() == 2 ? ir::Op::size : ir::Op::extent, ir::Type::i32, {operands[0]}, axis});
}

int lane_bits(ElementType type) { return std::countr_zero(static_cast<unsigned>(lanes_of(type))); }

}  // namespace

ir::Value is_inside(ir::Builder& builder, const ir::Values& operands) {
    ir::Value inside = builder.boolean(true);
    for (std::size_t axis = 0; axis + 1 < operands.size(); ++axis)
        inside =
            builder.both(inside, builder.inside(operands[axis + 1], extent_along(builder, operands, axis)));
    return inside;
}

Reads::Reads(ir::Builder& builder, const Plan& plan, const Variant& variant,
             std::span<const Parameter> inputs, ir::Value texel)
    : builder_(builder),
      arithmetic_(builder, plan.module.library),
      plan_(plan),
      variant_(variant),
      inputs_(inputs),
      texel_(texel) {
    for (const NearRead& read : plan.near_reads) {
        for (int lane = 0; lane < variant.lanes() && is_shared(read); ++lane) near_place(read, lane);
    }
}

ir::Value Reads::lower(const ir::Instruction& read, const ir::Values& operands, int lane) {
    const auto component = static_cast<std::size_t>(read.number);
    const std::optional<NearRead> near_read = as_near_read(read, plan_.module.indices);
    if (!near_read || !is_shared(*near_read)) return anywhere(operands, component);

    const Parameter& input = input_of(operands[0]);
    const ir::Value shared = unpack(*input.element, near_place(*near_read, lane), component);
    ir::Value inside = builder_.boolean(true);
    for (std::size_t axis = 0; axis < input.rank(); ++axis) {
        if (near_read->offsets[axis] != 0)
            inside = builder_.both(
                inside, builder_.inside(operands[axis + 1], extent_along(builder_, operands, axis)));
    }
    if (input.edge == Edge::zero || inside->is(1))
        return builder_.select(inside, shared, builder_.zero(read.type));
    const ir::VariableRef value = ir::new_variable(input.name, read.type);
    builder_.store(value, shared);
    const ir::Value outside = builder_.opposite(inside);
    builder_.branch(outside, builder_.capture([&] { builder_.store(value, anywhere(operands, component)); }));
    return builder_.load(value);
}

ir::Value Reads::anywhere(const ir::Values& operands, std::size_t component) {
    const Parameter& input = input_of(operands[0]);
    ir::Value flat = builder_.integer(0);
    for (std::size_t axis = 0; axis < input.rank(); ++axis) {
        const ir::Value extent = extent_along(builder_, operands, axis);
        const ir::Value given = operands[axis + 1];
        const ir::Value index =
            input.edge == Edge::zero
                ? builder_.convert(ir::Type::i32, given)
                : arithmetic_.call(input.edge == Edge::wrap ? "wrapped_index" : "clamped_index",
                                   {given, extent});
        flat = builder_.op(ir::Op::add, {builder_.op(ir::Op::multiply, {flat, extent}), index});
    }
    const ElementType type = *input.element;
    const ir::Value texel =
        fetch(operands[0], builder_.op(ir::Op::shift_right, {flat, builder_.integer(lane_bits(type))}));
    const ir::Value value = unpack(
        type, {texel, builder_.op(ir::Op::bit_and, {flat, builder_.integer(lanes_of(type) - 1)})}, component);
    return input.edge == Edge::zero
               ? builder_.select(is_inside(builder_, operands), value, builder_.zero(value->type))
               : value;
}

bool Reads::is_shared(const NearRead& read) const {
    // With more elements a texel than the result, the lane to read would differ between fragments.
    return variant_.arguments[read.parameter].matches && !variant_.one_lane &&
           lanes_of(*inputs_[read.parameter].element) <= variant_.lanes() &&
           std::ranges::find(plan_.near_reads, read) != plan_.near_reads.end();
}

/// A stride is 4q + r, with r known here. So the read's lane is known too, and its texel is the fragment's
/// own, plus a multiple of each q, plus a constant.
Reads::Place Reads::near_place(const NearRead& read, int lane) {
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
    return {fetch(array, is_own ? nullptr : texel), builder_.integer(distance & (lanes_of(type) - 1))};
}

ir::Value Reads::fetch(ir::Value array, ir::Value texel) {
    const TexelFormat format = texel_format(*input_of(array).element);
    const ir::Type type = format == TexelFormat::rgba32f   ? ir::Type::texel_f32
                          : format == TexelFormat::rgba32i ? ir::Type::texel_i32
                                                           : ir::Type::texel_u32;
    return builder_.add(
        {ir::Op::fetch, type, texel != nullptr ? ir::Values{array, texel} : ir::Values{array}});
}

ir::Value Reads::unpack(ElementType type, const Place& place, std::size_t component) {
    const ir::Type scalar = place.texel->type == ir::Type::texel_f32   ? ir::Type::f32
                            : place.texel->type == ir::Type::texel_i32 ? ir::Type::i32
                                                                       : ir::Type::u32;
    const auto channel_at = [&](std::size_t at) {
        return builder_.add({ir::Op::channel, scalar, {place.texel}, at});
    };
    const auto by_bit = [&](std::int64_t bit, ir::Value if_clear, ir::Value if_set) {
        const ir::Value masked = builder_.op(ir::Op::bit_and, {place.lane, builder_.integer(bit)});
        return builder_.select(builder_.op(ir::Op::equal, {masked, builder_.integer(0)}), if_clear, if_set);
    };
    // NVIDIA (580) can pick the wrong channel for `texel[lane]`. Test:
    // Elements.OfDifferentSizesMixInOneKernel.
    const auto channel = [&](std::size_t part) {
        if (lanes_of(type) == 1) return channel_at(part);
        const ir::Values all = {channel_at(0), channel_at(1), channel_at(2), channel_at(3)};
        if (lanes_of(type) == 2) return by_bit(1, all[part], all[part + 2]);
        const ir::Value low = by_bit(1, all[0], all[1]);
        return by_bit(2, low, by_bit(1, all[2], all[3]));
    };
    if (type == ElementType::float64) return builder_.op(ir::Op::of_words, {channel(0), channel(1)});
    return type == ElementType::rgba8 ? arithmetic_.call("from_byte", {channel(component)})
                                      : channel(component);
}

}  // namespace fragpu::compiler
