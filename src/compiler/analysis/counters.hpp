#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Why a loop must end: each turn moves a variable towards a bound that stays put, and it cannot wrap round.
/// The loop goes on only while `load + offset` is short of the bound, or if not `is_strict` at it.
struct Counter {
    ir::Value load = nullptr;  ///< The variable at the start of a turn.
    std::int64_t offset = 0;
    ir::Range step{};  ///< All positive, or all negative.
    ir::Value bound = nullptr;
    bool is_strict = false;
    const ir::Instruction* test = nullptr;  ///< The branch that leaves.
    bool is_only_exit = false;              ///< Nothing else leaves the loop, in that branch or another.
    ir::Value stride = nullptr;             ///< What each turn adds, if it is from strided_counter_of().

    /// What `load` can be, if it starts within `initial`.
    ir::Range range(ir::Range initial) const;

    /// What it can be once it has passed the test.
    ir::Range range_past_test(ir::Range initial) const;

    /// How often the test lets the loop go on, if the step is a constant.
    std::optional<std::size_t> turns(std::int64_t initial, std::int64_t bound_value) const;
};

/// For a loop that has been through remove_jumps() and propagate().
std::optional<Counter> counter_of(const ir::Instruction& loop);

/// The same for a loop that goes up by any fixed `stride`, as in `i += get_global_size(0)`. It may wrap round
/// or never end, and its `step` says nothing.
std::optional<Counter> strided_counter_of(const ir::Instruction& loop);

}  // namespace fragpu::compiler
