// A *tally* is a global object that a kernel only updates with one kind of atomic, whose results it does not
// use. The order of those cannot matter. So each group counts in a copy of its own, and the copies are folded
// later.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::groups {

struct Tally {
    std::size_t object = 0;
    Atomic operation = Atomic::add;
    std::uint64_t reach = 0;  ///< No atomic touches a byte from this one on.
};

/// Throws Declined if the entry has any other atomic on global memory.
std::vector<Tally> tallies_of(const Entry& entry);

/// How many words apart the groups' copies of so many bytes are, so that each texel is one group's or
/// several's.
std::size_t words_of_copy(std::size_t bytes);

/// What an atomic leaves in a word that `held` so much. Only a compare_exchange needs `expected`.
ir::Value updated(ir::Builder& builder, Atomic operation, ir::Value held, ir::Value given,
                  ir::Value expected = nullptr);

/// What a copy starts with: the word that changes nothing.
ir::Value identity_of(ir::Builder& builder, Atomic operation);

/// The value arguments of the next.
enum class FoldArgument : std::uint8_t { width, copies, totals, is_last };

/// A kernel on the objects (totals, copies), which are both rows of `width` words. Item (x, y) folds word x
/// of every `totals`th copy into total y, and if it `is_last`, with what that held.
Entry folding_entry(Atomic operation);

}  // namespace fragpu::compiler::clc::groups
