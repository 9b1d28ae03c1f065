#include "compiler/clc/inverted/exits.hpp"

#include <algorithm>

namespace fragpu::compiler::clc::inverted {

bool is_ordered_test(const Trace& trace, const ir::Instruction& loop, Atom turn,
                     const ir::Instruction& test) {
    const std::size_t stays = staying_side(test);
    const std::optional<std::vector<Form>>& needs = trace.branches.at(&test)[stays].needs;
    if (!needs || !test.blocks[stays].empty() || std::ranges::count(loop.blocks[0], &test) == 0) return false;
    return std::ranges::all_of(*needs, [turn](const Form& need) {
        return need.is_older_than(turn + 1) && need.factor_of(turn).constant <= 0;
    });
}

/// A turn is begun if the one before it has passed its tests, and a counter does not pass a value that it
/// is tested against.
std::vector<Form> guess_invariants(Trace& trace, const Integers& integers, const std::vector<Exit>& exits,
                                   Atom turn, Atom first_inner, Context outside) {
    std::vector<Form> invariants;
    const auto consider = [&](const Form& form) {
        const Form first = form.with(turn, {});
        if (form.factor_of(turn).constant >= 0 || !first.is_older_than(first_inner) ||
            trace.unknowns.least(first, outside) < 0)
            return;
        const Form invariant = form / form.common_factor();
        if (is_within(trace.unknowns.bounds(invariant, outside), {INT32_MIN, INT32_MAX}) &&
            std::ranges::count(invariants, invariant) == 0)
            invariants.push_back(invariant);
    };
    for (const Exit& exit : exits) {
        if (exit.is_ordered || exit.test == nullptr) continue;
        const Trace::Side& stays = trace.branches.at(exit.test)[staying_side(*exit.test)];
        for (const Form& need : stays.needs.value_or(std::vector<Form>()))
            consider(need.with(turn, Form::of(turn) - 1));
        for (const Form& difference : integers.differences_in(exit.test->operands[0])) {
            consider(difference);
            consider(difference * -1);
        }
    }
    return invariants;
}

bool breaks_invariant(Unknowns& unknowns, const Exit& exit, Atom turn, const std::vector<Form>& invariants) {
    Context context = exit.state.context;
    for (const Form& invariant : invariants)
        context = unknowns.assume(context, in_next_turn(invariant, turn));
    return context == nowhere;
}

}  // namespace fragpu::compiler::clc::inverted
