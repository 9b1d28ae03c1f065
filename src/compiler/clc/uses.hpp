#pragma once

#include <cstddef>
#include <vector>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc {

/// How a kernel's code uses one of its objects, or all those that share a memory.
struct Use {
    std::size_t loads = 0;  ///< One in a loop counts for many.
    std::size_t sizes = 0;  ///< Those of its accesses, as bits.
    bool stores = false, has_narrow_stores = false, has_atomics = false;
    bool is_volatile = false;                             ///< A load or a store is.
    bool orders_signed = false, orders_unsigned = false;  ///< It has such an atomic minimum or maximum.
    bool knows_lanes = true;  ///< Each access is of a word whose place among its four is a constant.

    void add(const Use& other);
    bool is_written() const { return stores || has_atomics; }
    bool is_used() const { return loads > 0 || is_written(); }

    /// It has no atomics, and two accesses have the same bytes or none in common.
    bool is_plain() const { return !has_atomics && (sizes & (sizes - 1)) == 0; }
};

/// For each of the entry's objects.
std::vector<Use> uses_in(const Entry& entry);

inline bool is_write(const ir::Instruction& each) {
    return each.op == ir::Op::memory_store || each.op == ir::Op::atomic;
}

inline bool is_access(const ir::Instruction& each) {
    return each.op == ir::Op::memory_load || is_write(each);
}

}  // namespace fragpu::compiler::clc
