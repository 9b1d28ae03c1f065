#include "compiler/clc/lowering/addresses.hpp"

#include <algorithm>
#include <cstdint>

#include "compiler/clc/limits.hpp"
#include "compiler/clc/lowering/words.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

using ir::Op;
using ir::Value;

constexpr std::uint32_t lost_address = UINT32_MAX;

/// A pair has its first object below this bit. Its second is a parameter's, and those have the lowest
/// numbers.
constexpr unsigned second_bit = 22;
constexpr std::uint32_t first_mask = (1U << second_bit) - 1;
static_assert(limits::parameter_bytes / 4 < 1U << (32 - second_bit));

}  // namespace

Value Addresses::base_of(Value object, const Set& candidates, Space space) {
    if (may_be_pair(candidates, space)) object = op(Op::bit_and, object, word(builder_, first_mask));
    return measure_of(object, candidates, &Objects::address_of);
}

Value Addresses::address_of(const Pointer& pointer, const Set& candidates) {
    const Pointer plain = settled(pointer, 0, candidates);
    const Value address =
        op(Op::add, measure_of(plain.object, candidates, &Objects::address_of), plain.offset);
    const Value own =
        distance_outside(plain.offset, measure_of(plain.object, candidates, &Objects::bytes_of));
    Value is_kept = plain.is_sound;
    for (const std::size_t rival : flows_.rivals(plain.space)) {
        if (own->is(0)) break;
        const Value other = distance_outside(offset_in(rival, address), objects_.bytes_of(builder_, rival));
        is_kept = builder_.both(is_kept, op(Op::less_equal, own, other));
    }
    return builder_.select(is_kept, address, word(builder_, lost_address));
}

Pointer Addresses::pointer_at(Value address, const Set& candidates, Space space) {
    const Value null = word(builder_, Objects::null);
    const bool pairs = may_be_pair(candidates, space);
    Pointer found{address, builder_.boolean(true), null, space};
    const auto take_if = [&](Value condition, Value offset, Value object) {
        found.offset = builder_.select(condition, offset, found.offset);
        found.object = builder_.select(condition, object, found.object);
    };
    Value least = nullptr;
    for (const std::size_t object : candidates) {
        if (object == Objects::null) continue;
        const Value offset = offset_in(object, address);
        const Value distance = distance_outside(offset, objects_.bytes_of(builder_, object));
        Value is_better = builder_.boolean(true);
        if (least != nullptr) {
            const Value starts_sooner = pairs ? op(Op::less, found.offset, offset) : builder_.boolean(false);
            is_better = builder_.either(op(Op::less, distance, least),
                                        builder_.both(op(Op::equal, distance, least), starts_sooner));
            found.is_sound = builder_.opposite(op(Op::equal, address, word(builder_, lost_address)));
        }
        take_if(is_better, offset, word(builder_, object));
        least = least == nullptr ? distance : op(Op::minimum, least, distance);
    }
    if (pairs) {
        const Value second = op(Op::shift_left, last_to_end(address, candidates), word(builder_, second_bit));
        found.object = op(Op::bit_or, found.object, second);
    }
    if (candidates.contains(Objects::null)) take_if(op(Op::equal, address, word(builder_, 0)), address, null);
    return found;
}

Pointer Addresses::settled(const Pointer& pointer, std::size_t bytes, const Set& candidates) {
    if (!may_be_pair(candidates, pointer.space)) return pointer;
    const Value first = op(Op::bit_and, pointer.object, word(builder_, first_mask));
    const Value second = op(Op::shift_right, pointer.object, word(builder_, second_bit));
    const Value end = op(Op::add, pointer.offset, word(builder_, bytes));
    const Value is_past = builder_.both(op(Op::less_equal, pointer.offset, word(builder_, INT32_MAX)),
                                        op(Op::less, measure_of(first, candidates, &Objects::bytes_of), end));
    const Value moves = builder_.both(is_past, op(Op::less, word(builder_, Objects::null), second));
    const Value shift = op(Op::subtract, measure_of(first, candidates, &Objects::address_of),
                           measure_of(second, candidates, &Objects::address_of));
    return {builder_.select(moves, op(Op::add, pointer.offset, shift), pointer.offset), pointer.is_sound,
            builder_.select(moves, second, first), pointer.space};
}

/// Only buffers can overlap or touch.
bool Addresses::may_be_pair(const Set& candidates, Space space) {
    const Set& rivals = flows_.rivals(space);
    const auto is_buffer = [&](std::size_t object) {
        return rivals.contains(object) && !objects_[object].row;
    };
    return space != Space::local && std::ranges::count_if(candidates, is_buffer) > 1;
}

/// The address or the size of the candidate that `object` is.
Value Addresses::measure_of(Value object, const Set& candidates, Measure measure) {
    Value found = nullptr;
    for (const std::size_t each : candidates) {
        const Value own = (objects_.*measure)(builder_, each);
        found =
            found == nullptr ? own : builder_.select(op(Op::equal, object, word(builder_, each)), own, found);
    }
    return found;
}

Value Addresses::offset_in(std::size_t object, Value address) {
    return op(Op::subtract, address, objects_.address_of(builder_, object));
}

/// It is 0 just past an object's end too, since C allows a pointer there.
Value Addresses::distance_outside(Value offset, Value bytes) {
    const Value zero = word(builder_, 0);
    const Value outside = op(Op::minimum, op(Op::subtract, offset, bytes), op(Op::subtract, zero, offset));
    return builder_.select(op(Op::less_equal, offset, bytes), zero, outside);
}

/// Of the buffers that hold the address, or else Objects::null.
Value Addresses::last_to_end(Value address, const Set& candidates) {
    Value last = word(builder_, Objects::null);
    Value most_room = word(builder_, 0);
    for (const std::size_t object : candidates) {
        if (object == Objects::null || objects_[object].row) continue;
        const Value offset = offset_in(object, address);
        const Value bytes = objects_.bytes_of(builder_, object);
        const Value room = op(Op::subtract, bytes, op(Op::minimum, offset, bytes));
        last = builder_.select(op(Op::less, most_room, room), word(builder_, object), last);
        most_room = op(Op::maximum, most_room, room);
    }
    return last;
}

}  // namespace fragpu::compiler::clc::lowering
