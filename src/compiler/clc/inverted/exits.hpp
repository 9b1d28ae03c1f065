// How a loop ends, as far as one walk through its body shows. The tests of a `do` loop and those for equality
// bound the turn only by induction, which needs a guess at what stays true.
#pragma once

#include <optional>
#include <vector>

#include "compiler/clc/inverted/state.hpp"
#include "compiler/clc/inverted/trace.hpp"

namespace fragpu::compiler::clc::inverted {

/// One way out of a loop.
struct Exit {
    State state{};
    ir::Value test = nullptr;  ///< The branch, if one side of it does nothing but lead here.
    bool is_ordered = false;   ///< See is_ordered_test().
};

/// Of a branch that leaves a loop on one side: the other.
inline std::size_t staying_side(const ir::Instruction& test) {
    return ends_by_leaving(test.blocks[0]) ? 1 : 0;
}

/// Whether it is a test of the loop's own that, once it fails, would fail in every later turn.
bool is_ordered_test(const Trace& trace, const ir::Instruction& loop, Atom turn, const ir::Instruction& test);

/// Forms that fall from turn to turn, are not negative in the first, and might not be until an exit that is
/// not ordered is taken. `integers` are as the walk left them, and the atoms from `first_inner` on were made
/// inside the loop.
std::vector<Form> guess_invariants(Trace& trace, const Integers& integers, const std::vector<Exit>& exits,
                                   Atom turn, Atom first_inner, Context outside);

/// Whether it is taken only where an invariant would be negative in the next turn.
bool breaks_invariant(Unknowns& unknowns, const Exit& exit, Atom turn, const std::vector<Form>& invariants);

inline Form in_next_turn(const Form& form, Atom turn) { return form.with(turn, Form::of(turn) + 1); }

}  // namespace fragpu::compiler::clc::inverted
