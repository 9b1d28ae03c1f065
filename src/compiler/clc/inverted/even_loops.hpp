// A loop such as `for (j = max(i - r, 0); j <= min(i + r, n - 1); ++j)` is as long in most items as in any.
// If all run that many turns, from `i - r`, and skip those that are not theirs, the loop can be unrolled,
// and neighbours can share its reads.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/inverted/trace.hpp"

namespace fragpu::compiler::clc::inverted {

/// The turns that all items can run in place of their own.
struct EvenLoop {
    std::int64_t turns = 0;
    Atom turn = 0;    ///< It counts them.
    Form own_turn{};  ///< What the item's own number for that turn is.

    /// The turn is one of the item's just if none of these is negative. Each fits an i32.
    std::vector<Form> guards{};
};

/// Nothing unless the loop reads memory, differs between items, and would leave most with few turns to skip.
/// It then has an `only_test`, before which a turn has no effect, and after it no counter is needed.
std::optional<EvenLoop> even_loop_for(Trace& trace, const ir::Instruction& loop);

}  // namespace fragpu::compiler::clc::inverted
