// One kernel of OpenCL C as IR: what one work-item does. It is all that a plan needs to know.
//
// Its calls are inlined, its private and program-scope variables are the IR's own, and it has been through
// remove_jumps() and propagate(). Beside the IR of any kernel it has these, which a plan must replace:
//
//     memory_load  (offset, is_sound)               a u32, with zeros above the bytes that it reads
//     memory_store (offset, is_sound, u32)          writes the low bytes
//     atomic       (offset, is_sound, u32[, u32])   gives the u32 that was there
//     barrier
//     print        (u32...)                         `number` is its place among the formats
//     check        (bool)                           of a pointer; its Fault names one of `faults`
//
// The first three name an Access. `offset` is a u32 that counts bytes from the object's start. `is_sound` is
// false if it has wrapped. An access is a fault unless it is sound, inside its object, and at a multiple of
// its size. A loop that the user wrote starts each turn with Op::turn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "compiler/clc/builtins/print_format.hpp"
#include "compiler/fault.hpp"
#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc {

/// What a work-item can ask about its launch. Along an axis that the launch lacks, sizes are 1 and the
/// others 0.
// clang-format off
enum class Query : std::uint8_t {
    global_id, local_id, group_id, global_size, local_size, groups, global_offset,
    dimensions,
};

enum class Atomic : std::uint8_t {
    add, exchange, bit_and, bit_or, bit_xor, signed_min, signed_max, unsigned_min, unsigned_max,
    compare_exchange,  ///< (expected, new)
};
// clang-format on

/// The `number` of a memory_load, a memory_store or an atomic.
struct Access {
    std::size_t object = 0;  ///< Its place in Entry::objects.
    std::size_t bytes = 4;   ///< 1, 2 or 4.
    Atomic operation = Atomic::add;
    bool is_volatile = false;

    std::uint64_t number() const {
        return object << 16U | static_cast<std::size_t>(operation) << 8U | (is_volatile ? 8U : 0U) | bytes;
    }

    static Access of(const ir::Instruction& instruction) {
        const auto number = static_cast<std::size_t>(instruction.number);
        return {number >> 16U, number & 7U, static_cast<Atomic>(number >> 8U & 0xFFU), (number & 8U) != 0};
    }
};

/// Memory that work-items share: what a pointer parameter points to, or a `__local` variable.
struct Object {
    std::string name{};
    Space space = Space::global;
    std::size_t element_bytes = 1;  ///< Of the type that it is declared with, for messages.
    std::size_t bytes = 0;          ///< Of a variable. A parameter's come with each launch.
};

struct Entry {
    /// It has no results. Its arguments are all u32:
    /// - each Query along three axes, and then the number of dimensions;
    /// - for each object its address and its size in bytes. They matter only where a pointer is compared,
    ///   stored or made an integer. A null pointer has the address 0, and other addresses in one Space leave
    ///   a gap between distinct objects. Those in constant memory are from first_address on;
    /// - the words of each parameter that is not a pointer, in order, as they would be in memory.
    ir::Function code{};

    /// First those of the pointer parameters, in order, then the `__local` variables.
    std::vector<Object> objects{};
    std::vector<PrintFormat> formats{};
    std::vector<std::string> faults{};  ///< What is wrong if a check fails, by its Fault::parameter.
    std::size_t private_bytes = 0;

    /// Below it are the kernel's own constants.
    static constexpr std::uint32_t first_address = 1U << 24U;

    static constexpr std::size_t argument_of(Query what, std::size_t axis = 0) {
        return 3 * static_cast<std::size_t>(what) + axis;
    }
    static constexpr std::size_t address_argument(std::size_t object) {
        return argument_of(Query::dimensions) + 1 + 2 * object;
    }
    static constexpr std::size_t size_argument(std::size_t object) { return address_argument(object) + 1; }
    std::size_t first_value_argument() const { return address_argument(objects.size()); }
};

}  // namespace fragpu::compiler::clc
