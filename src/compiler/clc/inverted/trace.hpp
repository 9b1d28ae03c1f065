// Follows a kernel on the host for all the items of a launch at once, to find where they touch memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/clc/inverted/outline.hpp"
#include "compiler/clc/inverted/setting.hpp"
#include "compiler/clc/inverted/unknowns.hpp"

namespace fragpu::compiler::clc::inverted {

/// A load or a store that an item may reach, or a check that it may fail.
struct Touch {
    ir::Value instruction = nullptr;
    Context context = anywhere;
    ir::Values loops{};  ///< Those around it, the outermost first.

    /// Its first byte in its array, if it is known to be no fault.
    std::optional<Form> place{};

    bool is_store() const { return instruction->op == ir::Op::memory_store; }
    bool is_load() const { return instruction->op == ir::Op::memory_load; }
    bool is_in(ir::Value loop) const { return std::ranges::count(loops, loop) > 0; }

    /// Whether an item is done with it before it first reaches the other, of the same trace.
    bool precedes(const Touch& other) const {
        return this < &other && (loops.empty() || !other.is_in(loops[0]));
    }

    std::size_t object() const { return Access::of(*instruction).object; }
    std::int64_t bytes() const { return static_cast<std::int64_t>(Access::of(*instruction).bytes); }
};

/// All of it holds for the items that may store or fail. The others have no effect.
struct Trace {
    struct Side {
        /// If an item at the branch takes this side just when some forms are not negative, those.
        std::optional<std::vector<Form>> needs{};
        Context context = nowhere;

        bool is_reached() const { return context != nowhere; }
    };

    struct Loop {
        std::optional<std::int64_t> most_turns{};
        std::optional<Atom> turn{};

        /// What each cell that moves by a constant step, or stays put, holds at the start of that turn.
        std::vector<std::pair<ir::VariableRef, Form>> counters{};
        /// The atoms for what cells hold before it, where nothing else names that.
        std::vector<std::pair<ir::VariableRef, Atom>> starts{};
        /// What it leaves in the cells that are needed after it, where that is known before it.
        std::vector<std::pair<ir::VariableRef, Form>> results{};

        /// The variables that a later turn, or what follows the loop, may need from a turn, other than those
        /// counters and results.
        std::vector<ir::VariableRef> handed_on{};

        /// These fall from turn to turn, and are not negative in any that is begun.
        std::vector<Form> invariants{};
        /// A turn in which no invariant is negative is begun, or else it leaves before it has any effect.
        bool has_ordered_exits = false;
        /// Its only exit, if that is a test at the start of a turn which, once it fails, always would.
        ir::Value only_test = nullptr;
    };

    Unknowns unknowns{};
    Atom dials = 0;  ///< The atoms before it are the setting's dials, which the host knows at each launch.
    std::vector<Atom> id_atoms{};  ///< For the axes with several such items.
    std::array<Form, 9> ids{};     ///< By their places among the entry's arguments.
    std::vector<Touch> touches{};  ///< In the order of the code.

    std::unordered_map<ir::Value, std::array<Side, 2>> branches{};
    std::unordered_map<ir::Value, Loop> loops{};
    std::unordered_set<ir::Value> dead_ends{};  ///< The branches that no item goes on from.

    /// The values that have a plainer spelling: booleans that are known, integers that are always 0, and sums
    /// that come to an id, as that of a group's first and a local id does.
    std::unordered_map<ir::Value, Form> plain_values{};

    bool may_fail() const {
        return std::ranges::any_of(touches, [](const Touch& each) { return !each.place; });
    }
};

Trace trace_of(const Outline& outline, const Setting& setting);

}  // namespace fragpu::compiler::clc::inverted
