#include "compiler/clc/lowering/pointers.hpp"

#include <utility>

#include "compiler/clc/lowering/words.hpp"

namespace fragpu::compiler::clc::lowering {

using ir::Op;

std::optional<Space> open_space_of(const ir::Instruction& instruction) {
    if (instruction.op >= Op::memory_load && instruction.op <= Op::atomic)
        return static_cast<Space>(Access::of(instruction).object);
    for (const std::string_view name :
         {open::base, open::address, open::offset_at, open::is_sound_at, open::object_at}) {
        if (is_open(&instruction, name)) return static_cast<Space>(instruction.number);
    }
    return std::nullopt;
}

Pointer Pointers::start_of(std::size_t object) const {
    return {word(builder_, 0), builder_.boolean(true), word(builder_, object), objects_[object].space};
}

Pointer Pointers::moved(Pointer pointer, ir::Value bytes) const {
    pointer.offset = builder_.op(Op::add, {pointer.offset, bytes});
    return pointer;
}

/// A uint counts as an int, since `size_t` wraps to step backwards. So does a long that holds a uint.
Pointer Pointers::stepped(Pointer pointer, Op op, const Number& count, std::size_t bytes) const {
    if (bytes == 0) return pointer;
    const Number index = numbers_.convert(ir::Type::i32, count);
    const auto size = static_cast<std::int64_t>(bytes);
    ir::Value fits =
        builder_.both(builder_.op(Op::less_equal, {builder_.integer(INT32_MIN / size), index.low}),
                      builder_.op(Op::less_equal, {index.low, builder_.integer(INT32_MAX / size)}));
    if (count.high != nullptr) {
        const ir::Value is_int =
            builder_.op(Op::equal, {count.high, numbers_.convert(count.type, index).high});
        const ir::Value is_uint = builder_.op(Op::equal, {count.high, word(builder_, 0)});
        fits = builder_.both(fits, builder_.either(is_int, is_uint));
    }
    const ir::Value step =
        builder_.op(Op::multiply, {numbers_.convert(ir::Type::u32, count).low, word(builder_, bytes)});
    pointer.offset = builder_.op(op, {pointer.offset, step});
    pointer.is_sound = builder_.both(pointer.is_sound, fits);
    return pointer;
}

ir::Value Pointers::offset_beside(const Pointer& pointer, const Pointer& other) const {
    return builder_.op(Op::add,
                       {other.offset, builder_.op(Op::subtract, {base_of(other), base_of(pointer)})});
}

/// The address of a constant is needed at once, since it may be the initial value of another.
ir::Value Pointers::address_of(const Pointer& pointer) const {
    if (pointer.object->is_constant() && pointer.offset->is_constant() && pointer.is_sound->is(1)) {
        Storage& storage = objects_[static_cast<std::size_t>(pointer.object->number)];
        if (pointer.object->is(Objects::null) || (storage.row && storage.space == Space::constant)) {
            storage.is_in_a_table = true;
            return word(builder_, storage.address + pointer.offset->number);
        }
    }
    return operation(open::address, pointer.space, {pointer.offset, pointer.is_sound, pointer.object});
}

Pointer Pointers::at(ir::Value address, Space space) const {
    if (address->is_constant()) {
        const std::size_t object =
            space == Space::constant ? objects_.constant_at(address->number) : Objects::null;
        if (object != Objects::null || address->is(0))
            return {word(builder_, address->number - objects_[object].address), builder_.boolean(true),
                    word(builder_, object), space};
    }
    return {operation(open::offset_at, space, {address}), operation(open::is_sound_at, space, {address}),
            operation(open::object_at, space, {address}), space};
}

ir::Value Pointers::base_of(const Pointer& pointer) const {
    if (!pointer.object->is_constant()) return operation(open::base, pointer.space, {pointer.object});
    return objects_.address_of(builder_, static_cast<std::size_t>(pointer.object->number));
}

ir::Value Pointers::operation(std::string_view name, Space space, ir::Values operands) const {
    return builder_.add({.op = Op::native,
                         .type = name == open::is_sound_at ? ir::Type::boolean : ir::Type::u32,
                         .operands = std::move(operands),
                         .number = static_cast<std::uint64_t>(space),
                         .name = name});
}

}  // namespace fragpu::compiler::clc::lowering
