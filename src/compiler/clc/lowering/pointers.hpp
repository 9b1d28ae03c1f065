// Pointers, before it is known which object each points to.
//
// Code that needs to know has *open* instructions, which resolve_pointers() replaces once propagate() has
// brought the objects to them. An open access is a memory_load, memory_store or atomic with the object as one
// more operand, the last, and with the pointer's Space in place of Access::object. The others are below.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "compiler/clc/builtins/builtins.hpp"
#include "compiler/clc/lowering/objects.hpp"

namespace fragpu::compiler::clc::lowering {

/// The names of open operations, which are natives with a Space as their `number`.
namespace open {
inline constexpr std::string_view base = "base";            ///< (object): its address.
inline constexpr std::string_view address = "address";      ///< (offset, is_sound, object)
inline constexpr std::string_view offset_at = "offset_at";  ///< (address), as the next two.
inline constexpr std::string_view is_sound_at = "is_sound_at";
inline constexpr std::string_view object_at = "object_at";
}  // namespace open

/// The Access::bytes of an open store that gives a word of a private object its initial value. It needs no
/// check, and may cover the padding at the object's end.
inline constexpr std::size_t initial_word = 0;

inline bool is_open(ir::Value value, std::string_view name) {
    return value->op == ir::Op::native && value->name == name;
}

/// The space of an instruction that is open.
std::optional<Space> open_space_of(const ir::Instruction& instruction);

struct Pointer {
    ir::Value offset = nullptr;    ///< A u32 that counts bytes, and wraps.
    ir::Value is_sound = nullptr;  ///< No step has been too long for that.
    ir::Value object = nullptr;    ///< A u32: its place among the Objects.
    Space space = Space::private_memory;

    static Pointer of(const Parts& parts, Space space) {
        return {parts[0].low, parts[1].low, parts[2].low, space};
    }

    Parts parts() const {
        return {{ir::Type::u32, offset}, {ir::Type::boolean, is_sound}, {ir::Type::u32, object}};
    }
};

class Pointers {
public:
    Pointers(const Numbers& numbers, Objects& objects)
        : numbers_(numbers), builder_(numbers.builder()), objects_(objects) {}

    Pointer start_of(std::size_t object) const;

    /// By a u32 that is known to be small.
    Pointer moved(Pointer pointer, ir::Value bytes) const;

    /// By `count`, which is any integer, times `bytes`. `op` is Op::add or Op::subtract.
    Pointer stepped(Pointer pointer, ir::Op op, const Number& count, std::size_t bytes) const;

    /// The offset that `other` has if it is counted from the start of `pointer`'s object. Two objects can be
    /// one buffer.
    ir::Value offset_beside(const Pointer& pointer, const Pointer& other) const;

    /// What a pointer is in memory, and as an integer.
    ir::Value address_of(const Pointer& pointer) const;
    Pointer at(ir::Value address, Space space) const;

private:
    ir::Value base_of(const Pointer& pointer) const;
    ir::Value operation(std::string_view name, Space space, ir::Values operands) const;

    const Numbers& numbers_;
    ir::Builder& builder_;
    Objects& objects_;
};

}  // namespace fragpu::compiler::clc::lowering
