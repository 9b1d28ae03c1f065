#pragma once

#include <cstddef>
#include <vector>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::general {

/// How a kernel's code uses one of its objects, or all those that share a memory.
struct Use {
    std::size_t loads = 0;  ///< One in a loop counts for many.
    std::size_t sizes = 0;  ///< Those of its accesses, as bits.
    bool has_atomics = false;
    bool is_written = false;

    void add(const Use& other) {
        *this = {loads + other.loads, sizes | other.sizes, has_atomics || other.has_atomics,
                 is_written || other.is_written};
    }

    /// Two accesses have the same bytes or none in common, and a log has the values.
    bool is_plain() const { return !has_atomics && (sizes & (sizes - 1)) == 0; }
};

/// For each of the entry's objects.
std::vector<Use> uses_in(const Entry& entry);

inline bool is_write(const ir::Instruction& each) {
    return each.op == ir::Op::memory_store || each.op == ir::Op::atomic;
}

}  // namespace fragpu::compiler::clc::general
