#include "compiler/clc/general/item.hpp"

#include <bit>
#include <utility>

#include "compiler/passes/texels.hpp"

namespace fragpu::compiler::clc::general {

using ir::Op;
using ir::Value;

Item::Item(WordBuilder& builder, const Entry& entry, const Variant& variant, bool has_jobs)
    : builder_(builder), entry_(entry), variant_(variant) {
    const Value fragment = builder.convert(
        ir::Type::u32,
        builder.add({.op = Op::native, .type = ir::Type::i32, .name = "fragpu_texel_index()"}));
    exists_ = builder.less(fragment, setting(Setting::jobs));
    const Value is_first =
        has_jobs ? builder.less(builder.word(0), setting(Setting::is_first)) : builder.boolean(true);
    const Value job = builder.plus(fragment, setting(Setting::first_job));
    const Value place_and_window = builder.select(is_first, builder.word(0), fetch(0, job, 1));
    place_ = builder.masked(place_and_window, Status::last_place);
    window_ = builder.shifted_down(place_and_window, Status::place_bits);
    answer_ = fetch(0, job, 2);
    state_ = fetch(0, job, 3);
    find_ids(builder.select(is_first, fragment, fetch(0, job, 0)));
}

/// Items are numbered through each group, and groups on from the batch's first, along the first axis first.
void Item::find_ids(Value item) {
    const auto query = [this](Query what, std::size_t axis) {
        return uniform(Entry::argument_of(what, axis), {what == Query::global_offset ? 0 : 1, INT32_MAX});
    };
    // Numbers that are known to fit an int can be divided in floats.
    const auto divided = [this](Value a, Value b) {
        return builder_.op(Op::divide, {builder_.masked(a, INT32_MAX), b});
    };
    Value carry = divided(item, setting(Setting::group_size));
    Value in_group = builder_.minus(item, builder_.times(carry, setting(Setting::group_size)));
    local_texel_ = builder_.times(carry, setting(Setting::local_texels));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Value size = query(Query::local_size, axis);
        Value local = std::exchange(in_group, builder_.word(0));
        Value group = std::exchange(carry, builder_.word(0));
        if (axis < variant_.axes) group = builder_.plus(group, setting(Setting::first_group, axis));
        if (axis + 1 < variant_.axes) {
            in_group = divided(local, size);
            local = builder_.minus(local, builder_.times(in_group, size));

            // The sum may not fit an int, but its excess does.
            const Value groups = query(Query::groups, axis);
            const Value further = divided(builder_.minus(group, groups), groups);
            carry = builder_.select(builder_.less(group, groups), builder_.word(0),
                                    builder_.plus(further, builder_.word(1)));
            group = builder_.minus(group, builder_.times(carry, groups));
        }
        const Value start = builder_.plus(builder_.times(group, size), query(Query::global_offset, axis));
        ids_[Entry::argument_of(Query::local_id, axis)] = builder_.masked(local, INT32_MAX);
        ids_[Entry::argument_of(Query::group_id, axis)] = builder_.masked(group, INT32_MAX);
        ids_[Entry::argument_of(Query::global_id, axis)] =
            builder_.masked(builder_.plus(start, local), INT32_MAX);
    }
}

Value Item::argument(const ir::Instruction& old) {
    const auto number = static_cast<std::size_t>(old.number);
    return number < ids_.size() ? ids_[number] : uniform(number, old.range, old.zero_bits);
}

Value Item::setting(Setting which, std::size_t index) {
    return uniform(entry_.code.parameters.size() + static_cast<std::size_t>(which) + index, {0, INT32_MAX});
}

Value Item::uniform(std::size_t word, ir::Range range, int zero_bits) {
    return builder_.add(
        {.op = Op::uniform, .type = ir::Type::u32, .number = word, .range = range, .zero_bits = zero_bits});
}

Value Item::fetch(std::size_t texture, Value texel, std::size_t channel) {
    const Value array = builder_.add({.op = Op::array, .type = ir::Type::array, .number = texture});
    const Value value = fetch_channel(builder_, array, variant_.textures[texture].type,
                                      builder_.convert(ir::Type::i32, texel), 0, channel);
    return value->type == ir::Type::f32 ? builder_.bitcast(ir::Type::u32, value)
                                        : builder_.convert(ir::Type::u32, value);
}

Value Item::read(std::size_t object, Value offset, std::size_t bytes) {
    const std::size_t texture = variant_.objects[object].texture.value_or(0);
    const std::size_t channel_bytes = texel_bytes(texel_format(variant_.textures[texture].type)) / 4;
    const auto channel_bits = static_cast<std::size_t>(std::countr_zero(channel_bytes));
    Value first = setting(Setting::first_texel, object);
    if (entry_.objects[object].space == Space::local) first = builder_.plus(first, local_texel_);
    const Value texel = builder_.plus(builder_.shifted_down(offset, channel_bits + 2), first);

    // The texel as pieces of that many bytes, or of a channel's if those are more.
    ir::Values pieces;
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const std::size_t byte = channel * channel_bytes % bytes;
        const Value part = builder_.shifted_up(fetch(texture, texel, channel), 8 * byte);
        if (byte == 0) pieces.push_back(part);
        if (byte > 0) pieces.back() = builder_.op(Op::bit_or, {pieces.back(), part});
    }
    const Value first_channel = builder_.masked(builder_.shifted_down(offset, channel_bits), 3);
    for (std::size_t width = 4 / pieces.size(); pieces.size() > 1; width *= 2) {
        const Value is_low = builder_.equal(builder_.masked(first_channel, static_cast<std::uint32_t>(width)),
                                            builder_.word(0));
        for (std::size_t at = 0; at < pieces.size() / 2; ++at)
            pieces[at] = builder_.select(is_low, pieces[2 * at], pieces[2 * at + 1]);
        pieces.resize(pieces.size() / 2);
    }
    if (bytes >= channel_bytes) return pieces[0];
    const Value byte = builder_.masked(offset, static_cast<std::uint32_t>(channel_bytes - 1));
    return builder_.masked(builder_.op(Op::shift_right, {pieces[0], builder_.shifted_up(byte, 3)}),
                           (1U << 8 * bytes) - 1);
}

}  // namespace fragpu::compiler::clc::general
