#include "compiler/clc/inverted/even_loops.hpp"

#include <algorithm>
#include <vector>

#include "compiler/clc/inverted/exits.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

/// Works out forms for the item in the middle of a launch, in the first turn of each loop.
class MiddleItem {
public:
    explicit MiddleItem(Trace& trace) : trace_(trace) {}

    /// Nothing if that depends on more than ids, quotients, minima and maxima.
    std::optional<std::int64_t> value_of(Form form) {
        while (!form.is_constant()) {
            const Atom atom = form.terms.back().atom;
            const std::optional<std::int64_t> value = value_of(atom);
            if (!value) return std::nullopt;
            form = form.with(atom, Form::given(*value));
        }
        return form.constant;
    }

private:
    std::optional<std::int64_t> value_of(Atom atom) {
        trace_.unknowns.count_step();
        const Unknown& unknown = trace_.unknowns[atom];
        if (std::ranges::count(trace_.id_atoms, atom) > 0)
            return (unknown.range.least + unknown.range.most) / 2;
        if (unknown.loop != nullptr) return 0;
        if (unknown.quotient) {
            const std::optional<std::int64_t> dividend = value_of(unknown.quotient->dividend);
            return dividend ? std::optional(divide_down(*dividend, unknown.quotient->divisor.constant))
                            : dividend;
        }
        if (!unknown.extreme) return std::nullopt;
        const std::optional<std::int64_t> a = value_of(unknown.extreme->sides[0]);
        const std::optional<std::int64_t> b = value_of(unknown.extreme->sides[1]);
        if (!a || !b) return std::nullopt;
        return unknown.extreme->sign > 0 ? std::min(*a, *b) : std::max(*a, *b);
    }

    Trace& trace_;
};

/// Whether skipping a turn, after its test and in place of leaving, changes nothing but counters.
bool can_skip_turns(const ir::Instruction& loop, const Trace::Loop& known) {
    const auto is_counter = [&](const ir::VariableRef& cell) {
        return std::ranges::any_of(known.counters, [&](const auto& each) { return each.first == cell; });
    };
    const auto is_harmless = [&](ir::Value each) {
        return is_pure(each->op) || each->op == ir::Op::load || each->op == ir::Op::turn ||
               each->op == ir::Op::leave || (each->op == ir::Op::store && is_counter(each->variable));
    };
    const ir::Block& body = loop.blocks[0];
    const ir::Instruction& test = *known.only_test;
    return std::all_of(body.begin(), std::ranges::find(body, &test), is_harmless) &&
           std::ranges::all_of(test.blocks[1 - staying_side(test)], is_harmless) &&
           std::ranges::none_of(known.handed_on, is_counter);
}

/// How far a maximum or a minimum has moved the start of a counter from where the middle item has it.
Form turns_cut_off(Trace& trace, const Trace::Loop& known, Atom turn) {
    for (const auto& [cell, counter] : known.counters) {
        const std::int64_t gain = counter.factor_of(turn).constant;
        for (const Term& term : counter.terms) {
            const std::optional<Unknown::Extreme>& extreme = trace.unknowns[term.atom].extreme;
            if (!extreme || term.factor != -gain * extreme->sign) continue;
            for (const Form& side : extreme->sides) {
                Form distance = (side - Form::of(term.atom)) * extreme->sign;
                if (MiddleItem(trace).value_of(distance) == 0) return distance;
            }
        }
    }
    return {};
}

/// Adds that a form is not negative. `j <= min(a, b)` is `j <= a` and `j <= b`, of which one always holds,
/// and neighbouring items make the other in different turns, so that a tile needs few.
void add_guards(Unknowns& unknowns, const Form& need, std::vector<Form>& guards) {
    if (unknowns.least(need, anywhere) >= 0) return;
    for (const Term& term : need.terms) {
        const std::optional<Unknown::Extreme>& extreme = unknowns[term.atom].extreme;
        if (!extreme || term.factor * extreme->sign < 0) continue;
        for (const Form& side : extreme->sides) add_guards(unknowns, need.with(term.atom, side), guards);
        return;
    }
    guards.push_back(need);
}

}  // namespace

std::optional<EvenLoop> even_loop_for(Trace& trace, const ir::Instruction& loop) {
    const Trace::Loop& known = trace.loops.at(&loop);
    if (!known.turn || known.only_test == nullptr || !contains(loop.blocks[0], ir::Op::memory_load) ||
        !can_skip_turns(loop, known))
        return std::nullopt;
    const Atom turn = *known.turn;
    const Trace::Side& stays = trace.branches.at(known.only_test)[staying_side(*known.only_test)];
    const Form skipped = turns_cut_off(trace, known, turn);
    const std::int64_t turns = trace.unknowns.most(Form::of(turn) + skipped, stays.context) + 1;
    if (turns < 2 || turns > trace.unknowns[turn].range.most || !stays.needs) return std::nullopt;

    const auto is_of_items = [&](const Term& term) { return trace.unknowns[term.atom].loop == nullptr; };
    bool differs = false;
    for (const Form& need : *stays.needs) {
        differs = differs || std::ranges::any_of(need.terms, is_of_items);
        const Form near_the_end = need.with(turn, Form::given(turns - turns / 4 - 1));
        if (MiddleItem(trace).value_of(near_the_end).value_or(-1) < 0) return std::nullopt;
    }
    if (!differs) return std::nullopt;

    EvenLoop even{turns, trace.unknowns.add({.range = {0, turns - 1}, .loop = &loop})};
    even.own_turn = Form::of(even.turn) - skipped;
    add_guards(trace.unknowns, even.own_turn, even.guards);
    for (const Form& need : *stays.needs)
        add_guards(trace.unknowns, need.with(turn, even.own_turn), even.guards);
    const auto fits = [&](const Form& guard) {
        return is_within(trace.unknowns.bounds(guard, anywhere), {INT32_MIN, INT32_MAX});
    };
    return std::ranges::all_of(even.guards, fits) ? std::optional(even) : std::nullopt;
}

}  // namespace fragpu::compiler::clc::inverted
