#include "compiler/clc/inverted/trace.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <deque>
#include <utility>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/exits.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

/// For each axis, a range of ids, counted from the launch's offset.
using Box = std::array<ir::Range, 3>;

class Tracer {
public:
    Tracer(const Outline& outline, const Setting& setting, const Box& box, Trace& trace)
        : outline_(outline), setting_(setting), trace_(trace), unknowns_(trace.unknowns) {
        for (const Setting::Dial& dial : setting.dials) unknowns_.add({.range = {0, dial.most}});
        trace_.dials = unknowns_.next();
        for (std::size_t axis = 0; axis < box.size(); ++axis) name_ids(axis, box[axis]);
        for (const ir::Value argument : outline.arguments) {
            const auto at = static_cast<std::size_t>(argument->number);
            integers_.set(argument, is_id(at) ? trace_.ids[at] : setting.argument_at(at));
        }
        follow(outline.code.body);
    }

private:
    /// What a cell gains in each turn of a loop.
    struct Step {
        ir::VariableRef cell;
        Form start, gain;
    };

    /// One walk through a loop's body.
    struct Walk {
        ir::Value loop;
        std::optional<Atom> turn{};
        State end{};
        std::vector<Exit> exits{};
        bool has_begun = false;  // It has met a touch or a loop.
    };

    void name_ids(std::size_t axis, ir::Range range) {
        Form place = Form::given(range.least);
        if (range.least < range.most) place = Form::of(trace_.id_atoms.emplace_back(unknowns_.add({range})));
        const Form size = Form::given(static_cast<std::int64_t>(setting_.local[axis]));
        Form group = Form::given(range.least / size.constant);
        if (range.most / size.constant != group.constant)
            group = size.is(1) ? place : unknowns_.quotient(place, size);
        trace_.ids[Entry::argument_of(Query::global_id, axis)] =
            place + Form::given(static_cast<std::int64_t>(setting_.offset[axis]));
        trace_.ids[Entry::argument_of(Query::local_id, axis)] = place - group * size;
        trace_.ids[Entry::argument_of(Query::group_id, axis)] = group;
    }

    State state() const { return {integers_.context(), cells_}; }

    void move_to(State state) {
        integers_.move_to(state.context);
        cells_ = std::move(state.cells);
    }

    void follow(const ir::Block& block) {
        for (const ir::Value each : block) {
            if (integers_.context() == nowhere) return;
            unknowns_.count_step();
            switch (each->op) {
                case ir::Op::branch: follow_branch(*each); break;
                case ir::Op::loop: follow_loop(*each); break;
                case ir::Op::leave: leave(); break;
                case ir::Op::memory_load:
                case ir::Op::memory_store: note_touch(*each, place_of(*each)); break;
                case ir::Op::check:
                    if (integers_.truth(each->operands[0]) != true) note_touch(*each, std::nullopt);
                    break;
                case ir::Op::store:
                    if (outline_.steering_cells.contains(each->variable.get()))
                        cells_[each->variable.get()] = {integers_.find(each->operands[0])};
                    break;
                default: break;
            }
            if (outline_.steering.contains(each)) work_out(*each);
        }
    }

    void work_out(const ir::Instruction& value) {
        if (is_pure(value.op)) {
            integers_.work_out(value);
        } else if (value.op == ir::Op::memory_load) {
            integers_.set(&value, std::nullopt, {0, (std::int64_t{1} << 8 * Access::of(value).bytes) - 1});
        } else if (value.variable->length > 0) {
            integers_.set(&value, std::nullopt);
        } else {
            State::Cell& cell = cells_[value.variable.get()];
            integers_.set(&value, cell.form, cell.range);
            cell.form = integers_.find(&value);
        }
        const std::optional<Form> form = integers_.find(&value);
        trace_.plain_values.erase(&value);
        if (form &&
            (form->is(0) || value.type == ir::Type::boolean || (value.op == ir::Op::add && is_an_id(*form))))
            trace_.plain_values[&value] = *form;
    }

    bool is_an_id(const Form& form) const {
        return std::ranges::any_of(trace_.id_atoms, [&](Atom id) { return form == Form::of(id); });
    }

    std::optional<Form> place_of(const ir::Instruction& access) {
        const Setting::Buffer& buffer = setting_.buffers[Access::of(access).object];
        const std::size_t bytes = Access::of(access).bytes;
        const auto size = static_cast<std::int64_t>(bytes);
        const ir::Value offset = access.operands[0];
        const std::optional<Form> form = integers_.find(offset);
        if (!(form && form->is_multiple_of(size)) && offset->zero_bits < std::countr_zero(bytes))
            throw Declined{"an access may be misaligned", access.offset};
        if (buffer.size < size) throw Declined{"an access is to an empty buffer", access.offset};
        const std::optional<Form> exact = integers_.exact(offset);
        if (!exact || unknowns_.most(*exact, integers_.context()) > buffer.size - size ||
            integers_.truth(access.operands[1]) != true)
            return std::nullopt;
        return *exact + Form::given(buffer.first);
    }

    void note_touch(const ir::Instruction& instruction, std::optional<Form> place) {
        Touch& touch =
            trace_.touches.emplace_back(Touch{&instruction, integers_.context(), {}, std::move(place)});
        for (Walk& walk : walks_) {
            touch.loops.push_back(walk.loop);
            walk.has_begun = true;
        }
    }

    void follow_branch(const ir::Instruction& branch) {
        const State before = state();
        std::array<Trace::Side, 2>& sides = trace_.branches[&branch];
        std::array<State, 2> ways = {before, before};
        for (std::size_t side = 0; side < 2; ++side) {
            integers_.move_to(before.context);
            sides[side].needs = integers_.assume(branch.operands[0], side == 0);
            sides[side].context = ways[side].context = integers_.context();
        }
        const Atom first_inner = unknowns_.next();
        const std::size_t exits = walks_.empty() ? 0 : walks_.back().exits.size();
        for (std::size_t side = 0; side < 2; ++side) {
            move_to(std::move(ways[side]));
            follow(branch.blocks[side]);
            ways[side] = state();
        }
        if (sides[0].is_reached() && sides[1].is_reached()) {
            move_to(merged(unknowns_, ways[0], ways[1], first_inner));
            if (ways[0].context != nowhere && ways[1].context != nowhere) integers_.move_to(before.context);
            if (!walks_.empty() && walks_.back().exits.size() == exits + 1) note_test(branch);
        } else {
            move_to(std::move(ways[sides[0].is_reached() ? 0 : 1]));
        }
        trace_.dead_ends.erase(&branch);
        if (integers_.context() == nowhere) trace_.dead_ends.insert(&branch);
    }

    /// Of a branch that has the latest exit, and no other.
    void note_test(const ir::Instruction& branch) {
        Walk& walk = walks_.back();
        const ir::Block& way_out = branch.blocks[1 - staying_side(branch)];
        if (!ends_by_leaving(way_out) || contains(way_out, ir::Op::branch)) return;
        walk.exits.back().test = &branch;
        walk.exits.back().is_ordered =
            walk.turn && !walk.has_begun && is_ordered_test(trace_, *walk.loop, *walk.turn, branch);
    }

    void leave() {
        walks_.back().exits.push_back({state()});
        integers_.move_to(nowhere);
    }

    /// The first turn suggests each cell's step, and the next walk the invariants. Those that a walk through
    /// any turn bears out are right, by induction.
    void follow_loop(const ir::Instruction& loop) {
        for (Walk& outer : walks_) outer.has_begun = true;
        Trace::Loop& found = trace_.loops[&loop] = {.most_turns = 1};
        name_starts(loop, found);
        const State entry = state();
        const std::size_t touches = trace_.touches.size();
        const Atom first_inner = unknowns_.next();
        const auto walk_from = [&](State head) {
            trace_.touches.resize(touches);
            return walk_once({&loop, found.turn}, std::move(head));
        };

        Walk walk = walk_from(entry);
        std::vector<Step> steps = steps_between(loop, entry, walk.end);
        std::vector<std::int64_t> guesses = guesses_at_last_turn(steps);
        bool has_guessed_invariants = false;
        for (bool is_proved = walk.end.context == nowhere; !is_proved;) {
            if (guesses.empty()) std::erase_if(steps, [](const Step& step) { return !step.gain.is(0); });
            name_turn(loop, guesses, found);
            const Form turn = found.turn ? Form::of(*found.turn) : Form();
            walk = walk_from(head_of_turn(loop, entry, steps, turn, found));
            if (walk.end.context == nowhere) throw Declined{"a loop's turns cannot be counted", loop.offset};
            if (found.turn && !std::exchange(has_guessed_invariants, true)) {
                found.invariants =
                    guess_invariants(trace_, integers_, walk.exits, *found.turn, first_inner, entry.context);
                if (!found.invariants.empty()) continue;
            }
            if (found.turn && !count_turns(walk, *found.turn, guesses, found)) continue;
            is_proved =
                std::erase_if(steps, [&](const Step& step) {
                    return walk.end.cells[step.cell.get()].form != step.start + (turn + 1) * step.gain;
                }) == 0;
        }
        if (walk.exits.empty()) throw Declined{"a loop never ends", loop.offset};
        if (walk.exits.size() == 1 && walk.exits[0].is_ordered && found.invariants.empty())
            found.only_test = walk.exits[0].test;
        move_to(after_loop(std::move(walk.exits), found, entry.context, first_inner));
        note_what_is_left(loop, steps, found);
    }

    /// A new atom, which goes as far as the likeliest guess. With none left, the turn has no name.
    void name_turn(const ir::Instruction& loop, const std::vector<std::int64_t>& guesses,
                   Trace::Loop& found) {
        const std::optional<Atom> earlier = std::exchange(found.turn, std::nullopt);
        found.most_turns.reset();
        found.has_ordered_exits = false;
        if (guesses.empty()) return found.invariants.clear();
        const Atom turn = found.turn.emplace(unknowns_.add({.range = {0, guesses.back()}, .loop = &loop}));
        for (Form& invariant : found.invariants)
            invariant = invariant.with(earlier.value_or(turn), Form::of(turn));
    }

    /// Returns false, with the guesses or the invariants mended, if the walk must be made again.
    bool count_turns(const Walk& walk, Atom turn, std::vector<std::int64_t>& guesses, Trace::Loop& found) {
        const auto may_break = [&](const Form& invariant) {
            return unknowns_.least(in_next_turn(invariant, turn), walk.end.context) < 0;
        };
        if (std::erase_if(found.invariants, may_break) > 0) return false;
        const std::int64_t turns =
            found.most_turns.emplace(unknowns_.most(Form::of(turn), walk.end.context) + 1);
        if (turns > guesses.back()) {
            guesses.pop_back();
            return false;
        }
        found.has_ordered_exits = std::ranges::all_of(walk.exits, [&](const Exit& exit) {
            return exit.is_ordered || breaks_invariant(unknowns_, exit, turn, found.invariants);
        });
        // What comes before the loop's test may know only the guess, so that had better be tight.
        return found.has_ordered_exits || std::exchange(guesses.back(), turns) == turns;
    }

    /// An exit that only the last turn takes knows the counters, so an outer loop can go on counting.
    State after_loop(std::vector<Exit> exits, const Trace::Loop& found, Context outside, Atom first_inner) {
        State after;
        for (Exit& each : exits) {
            State& exit = each.state;
            if (found.turn && unknowns_.least(Form::of(*found.turn), exit.context) >= found.most_turns)
                settle(exit, *found.turn, found.most_turns.value_or(0));
            after = merged(unknowns_, after, exit, first_inner);
            after.context = outside;
        }
        return after;
    }

    Walk walk_once(Walk walk, State head) {
        const ir::Block& body = walks_.emplace_back(std::move(walk)).loop->blocks[0];
        move_to(std::move(head));
        follow(body);
        walk = std::move(walks_.back());
        walks_.pop_back();
        walk.end = state();
        return walk;
    }

    void name_starts(const ir::Instruction& loop, Trace::Loop& found) {
        for (const ir::VariableRef& variable : outline_.loops.at(&loop).carried) {
            const auto cell = cells_.find(variable.get());
            if (cell == cells_.end() || cell->second.form || cell->second.range == ir::Range()) continue;
            cell->second.form =
                Form::of(found.starts.emplace_back(variable, unknowns_.add({cell->second.range})).second);
        }
    }

    std::vector<Step> steps_between(const ir::Instruction& loop, const State& before,
                                    const State& after) const {
        std::vector<Step> steps;
        for (const ir::VariableRef& variable : outline_.loops.at(&loop).stored) {
            const auto form_in = [&](const State& state) {
                const auto cell = state.cells.find(variable.get());
                return cell == state.cells.end() ? std::nullopt : cell->second.form;
            };
            const std::optional<Form> start = form_in(before);
            const std::optional<Form> next = form_in(after);
            if (start && next && start->terms == next->terms && (is_word(variable->type) || start == next))
                steps.push_back({variable, *start, *next - *start});
        }
        return steps;
    }

    /// The likeliest is last. Each is a turn before which some counter has not wrapped.
    std::vector<std::int64_t> guesses_at_last_turn(const std::vector<Step>& steps) {
        constexpr std::size_t most_guesses = 4;
        std::vector<std::int64_t> guesses;
        for (const Step& step : steps) {
            const std::int64_t size = std::abs(step.gain.constant);
            if (size == 0) continue;
            guesses.push_back((std::int64_t{1} << 30U) / size);
            if (step.gain.constant < 0) guesses.push_back(unknowns_.least(step.start, anywhere) / size);
        }
        std::erase_if(guesses, [](std::int64_t guess) { return guess <= 0; });
        std::ranges::sort(guesses);
        guesses.erase(std::unique(guesses.begin(), guesses.end()), guesses.end());
        while (guesses.size() > most_guesses) guesses.erase(guesses.begin());
        return guesses;
    }

    State head_of_turn(const ir::Instruction& loop, State state, const std::vector<Step>& steps,
                       const Form& turn, Trace::Loop& found) {
        for (const ir::VariableRef& variable : outline_.loops.at(&loop).stored)
            state.cells.erase(variable.get());
        for (const Form& invariant : found.invariants)
            state.context = unknowns_.assume(state.context, invariant);
        found.counters.clear();
        for (const Step& step : steps)
            state.cells[step.cell.get()].form =
                found.counters.emplace_back(step.cell, step.start + turn * step.gain).second;
        return state;
    }

    void note_what_is_left(const ir::Instruction& loop, const std::vector<Step>& steps, Trace::Loop& found) {
        const Outline::Loop& variables = outline_.loops.at(&loop);
        for (const ir::VariableRef& cell : variables.given) {
            if (const std::optional<Form>& form = cells_[cell.get()].form) {
                found.results.emplace_back(cell, *form);
            } else {
                found.handed_on.push_back(cell);
            }
        }
        for (const ir::VariableRef& cell : variables.carried) {
            if (std::ranges::find(steps, cell, &Step::cell) == steps.end()) found.handed_on.push_back(cell);
        }
    }

    const Outline& outline_;
    const Setting& setting_;
    Trace& trace_;
    Unknowns& unknowns_;
    Integers integers_{unknowns_};
    std::map<const ir::Variable*, State::Cell> cells_;
    std::deque<Walk> walks_;  // Of the loops around the current place.
};

/// The box of the items that may store or fail, if there are any.
std::optional<Box> box_with_effects(Trace& trace, const Setting& setting) {
    std::optional<Box> box;
    for (const Touch& touch : trace.touches) {
        if (touch.place && !touch.is_store()) continue;
        Box own;
        for (std::size_t axis = 0; axis < own.size(); ++axis) {
            const Form id = trace.ids[Entry::argument_of(Query::global_id, axis)];
            own[axis] =
                trace.unknowns.bounds(id - static_cast<std::int64_t>(setting.offset[axis]), touch.context);
            if (own[axis].least > own[axis].most) throw Declined{"its guards are too intricate"};
            if (box) own[axis] = hull(own[axis], (*box)[axis]);
        }
        box = own;
    }
    return box;
}

}  // namespace

/// Without the items that a guard turns away, the guard always holds, and more is known before it.
Trace trace_of(const Outline& outline, const Setting& setting) {
    constexpr int most_rounds = 3;
    Box box;
    for (std::size_t axis = 0; axis < box.size(); ++axis)
        box[axis] = {0, static_cast<std::int64_t>(setting.global[axis]) - 1};
    for (int round = 1;; ++round) {
        Trace trace;
        const Tracer tracer(outline, setting, box, trace);
        const std::optional<Box> smaller = box_with_effects(trace, setting);
        if (!smaller || *smaller == box || round == most_rounds) return trace;
        box = *smaller;
    }
}

}  // namespace fragpu::compiler::clc::inverted
