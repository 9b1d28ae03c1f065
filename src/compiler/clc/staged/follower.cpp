#include "compiler/clc/staged/follower.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "compiler/analysis/liveness.hpp"
#include "compiler/clc/staged/cells.hpp"
#include "compiler/clc/staged/hazards.hpp"
#include "compiler/clc/staged/origins.hpp"

namespace fragpu::compiler::clc::staged {
namespace {

using ir::Op;
using ir::Value;

class Follower {
public:
    Follower(const Entry& entry, const ir::Function& code, const Assumptions& assumed, Terms& terms)
        : entry_(entry),
          assumed_(assumed),
          terms_(terms),
          cells_(terms),
          tiles_(terms, assumed),
          hazards_(entry, code, assumed) {}

    Findings run(const ir::Block& body) {
        follow(body);
        if (divergence_) throw Declined(*divergence_);
        findings_.staged_loads = origins_.staged_loads();
        return std::move(findings_);
    }

private:
    Value term_of(Value value) {
        return is_input(value->op) ? term_of_input(terms_, assumed_, value) : values_.at(value);
    }

    bool is_shared(Value term) { return (terms_.uses(term) & (uses_indices | uses_unknown)) == 0; }

    /// Returns whether an item that starts the block reaches its end, and does not leave the loop.
    Value follow(const ir::Block& block) {
        ir::Values& path = position_.path;
        const auto depth = static_cast<std::ptrdiff_t>(path.size());
        for (const Value each : block) {
            Value goes_on = terms_.boolean(each->op != Op::leave);
            if (each->op == Op::branch) {
                goes_on = follow_branch(*each);
            } else {
                follow_one(*each);
            }
            if (goes_on->is(1)) continue;
            path.push_back(goes_on);
            if (goes_on->is(0)) break;
        }
        const Value reaches_end = terms_.all_of({path.begin() + depth, path.end()});
        path.erase(path.begin() + depth, path.end());
        return reaches_end;
    }

    void follow_one(const ir::Instruction& each) {
        const bool is_of_cell = (each.op == Op::load || each.op == Op::store) && each.variable->length == 0;
        if (is_pure(each.op) || (each.op == Op::load && !each.variable->table.empty())) {
            ir::Values operands;
            for (const Value operand : each.operands) operands.push_back(term_of(operand));
            values_[&each] = terms_.make(each, std::move(operands));
        } else if (each.op == Op::load) {
            values_[&each] = is_of_cell ? cells_[each.variable] : terms_.unknown(each.type);
        } else if (is_of_cell) {
            cells_[each.variable] = term_of(each.operands[0]);
        } else if (each.op == Op::memory_load) {
            values_[&each] = is_local_access(entry_, each) ? read(each) : load(each);
        } else if (each.op == Op::loop) {
            is_rehearsal_ ? cells_.forget(cells_stored_in({&each})) : follow_loop(each);
        } else if (each.op == Op::leave && !is_rehearsal_) {
            exits_.push_back(cells_.get(*loop_cells_));
        } else if (each.op == Op::memory_store && !is_rehearsal_) {
            is_local_access(entry_, each) ? store(each) : hazards_.access(each);
        } else if (each.op == Op::barrier && !is_rehearsal_) {
            require_shared(terms_.all_of(position_.path), each);
            hazards_.barrier();
            ++position_.phase;
        }
    }

    /// A reason about local memory would tell the user more, so this one waits.
    void require_shared(Value condition, const ir::Instruction& place) {
        if (is_shared(condition) || divergence_) return;
        divergence_ = {"the host cannot tell that a whole group reaches a barrier together", place.offset};
    }

    Value load(const ir::Instruction& load) {
        hazards_.access(load);
        if (!hazards_.is_unchanged(load)) return terms_.unknown(load.type);
        const Value term = terms_.load(load, term_of(load.operands[0]));
        origins_.note_load(&load, term);
        return term;
    }

    LocalAccess local_access(const ir::Instruction& access) {
        return {&access, term_of(access.operands[0]), term_of(access.operands[1]), nullptr, position_};
    }

    void store(const ir::Instruction& instruction) {
        LocalAccess store = local_access(instruction);
        const Value mask = terms_.integer(ir::Type::u32, (std::int64_t{1} << 8 * store.bytes()) - 1);
        store.value = term_of(instruction.operands[2]);
        if (store.bytes() < 4) store.value = terms_.op(Op::bit_and, {store.value, mask});
        origins_.note_staged(store.value);
        origins_.note_staged(terms_.all_of(position_.path));
        tiles_.store(std::move(store));
    }

    Value read(const ir::Instruction& read) {
        constexpr std::size_t most_loads = 40, most_parts = 1500, most_parts_in_all = 100'000;
        if (is_rehearsal_) return terms_.unknown(read.type);
        const Recomputation found = findings_.reads[&read] = tiles_.read(local_access(read));
        const ir::Values parts = parts_of(found.value);
        std::size_t loads = 0;
        for (const Value part : parts) {
            if (!Terms::is_load(part)) continue;
            ++loads;
            if (!hazards_.is_unchanged(*part))
                throw Declined{"it writes a buffer while local memory holds some of it", read.offset};
        }
        parts_ += parts.size();
        if (loads > most_loads || parts.size() > most_parts || parts_ > most_parts_in_all ||
            terms_.is_unknown(found.value) || terms_.is_unknown(found.premise))
            throw Declined{"what it reads from local memory would take too long to work out again",
                           read.offset};
        return found.is_by_cell ? terms_.unknown(read.type) : found.value;
    }

    Value follow_branch(const ir::Instruction& branch) {
        Value condition = term_of(branch.operands[0]);
        if (!is_rehearsal_ && !is_shared(condition)) {
            const bool waits_if_so = contains(branch.blocks[0], Op::barrier);
            if (waits_if_so || contains(branch.blocks[1], Op::barrier))
                condition = terms_.boolean(findings_.settled_branches[&branch] = waits_if_so);
        }
        if (condition->is_constant()) return follow(branch.blocks[condition->is(1) ? 0 : 1]);

        const Cells::List cells = cells_stored_in({&branch});
        const ir::Values before = cells_.get(cells);
        std::array<ir::Values, 2> after;
        std::array<Value, 2> goes_on{};
        std::array<std::size_t, 2> marks{};
        Hazards::State other_side = hazards_.state();
        const bool has_barrier = !is_rehearsal_ && ir::contains({&branch}, Op::barrier);
        for (std::size_t side = 0; side < 2; ++side) {
            cells_.set(cells, before);
            marks[side] = tiles_.mark();
            // No item of a group takes the first side before the second.
            if (side == 1 && has_barrier) std::swap(hazards_.state(), other_side);
            position_.path.push_back(side == 0 ? condition : terms_.op(Op::bit_not, {condition}));
            goes_on[side] = follow(branch.blocks[side]);
            position_.path.pop_back();
            after[side] = cells_.get(cells);
        }
        hazards_.state().merge(other_side);
        tiles_.merge_sides(marks[0], marks[1], position_.path.size());
        const Value took_first = goes_on[0]->is(0)   ? goes_on[0]
                                 : goes_on[1]->is(0) ? terms_.boolean(true)
                                                     : condition;
        for (std::size_t at = 0; at < cells.size(); ++at)
            cells_[cells[at]] = terms_.op(Op::select, {took_first, after[0][at], after[1][at]});
        return terms_.op(Op::select, {condition, goes_on[0], goes_on[1]});
    }

    void follow_loop(const ir::Instruction& loop) {
        if (depth_ == most_loops) throw Declined{"its loops are too deep", loop.offset};
        const bool has_barrier = contains(loop.blocks[0], Op::barrier);
        const std::size_t index = first_turn_index + depth_;
        const Value turn = has_barrier ? terms_.shared_turn(depth_) : terms_.index(index);
        const Cells::List cells = cells_stored_in({&loop});
        hazards_.enter(loop);
        note_tiles_filled_in(loop, has_barrier);
        const Value goes_on = start_turn(loop, cells, turn);

        const std::size_t mark = tiles_.mark();
        if (!has_barrier) position_.loops.push_back({index, goes_on});
        const Cells::List* outer_cells = std::exchange(loop_cells_, &cells);
        std::vector<ir::Values> outer_exits = std::exchange(exits_, {});
        ++depth_;
        const Value reaches_end = follow(loop.blocks[0]);
        --depth_;
        const std::vector<ir::Values> exits = std::exchange(exits_, std::move(outer_exits));
        loop_cells_ = outer_cells;
        cells_.forget(cells);
        if (!has_barrier) {
            tiles_.require_order(mark, index, loop.offset);
            return position_.loops.pop_back();
        }

        require_shared(reaches_end, loop);
        tiles_.forget_since(mark);
        if (exits.size() != 1) return;
        const Value last_turn = terms_.shared_turn(most_loops + findings_.counted_loops.size());
        findings_.counted_loops.push_back(&loop);
        for (std::size_t at = 0; at < cells.size(); ++at)
            cells_[cells[at]] = in_turn(exits[0][at], turn, last_turn);
    }

    Value in_turn(Value term, Value turn, Value other) {
        if (terms_.is_unknown(term)) return terms_.unknown(term->type);
        const Value copy = terms_.substituted(term, {{turn, other}});
        origins_.note_copy(copy, term);
        return copy;
    }

    /// The stores of a loop with no barrier are taken for all its turns at once, so it must not read them.
    void note_tiles_filled_in(const ir::Instruction& loop, bool has_barrier) {
        std::set<std::size_t> filled, read;
        walk(loop.blocks[0], [&](const ir::Instruction& each) {
            if (is_local_access(entry_, each))
                (each.op == Op::memory_store ? filled : read).insert(Access::of(each).object);
        });
        for (const std::size_t object : filled) {
            if (has_barrier) {
                tiles_.spoil(object);
            } else if (read.contains(object)) {
                throw Declined{"a loop with no barrier both fills and reads local memory", loop.offset};
            }
        }
    }

    /// Gives the cells what they hold at the start of a turn, and returns whether that turn reaches its end.
    /// A rehearsal, in which all are unknown, shows which of them move by a fixed step, and which are
    /// worked out afresh for the next turn, as a prefetched value is.
    Value start_turn(const ir::Instruction& loop, const Cells::List& cells, Value turn) {
        const ir::Values first = cells_.get(cells);
        cells_.forget(cells);
        const ir::Values names = cells_.get(cells);
        ir::Values start = names;
        is_rehearsal_ = true;
        const Value goes_on = follow(loop.blocks[0]);
        is_rehearsal_ = false;
        Substitution known;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const Value name = names[at], next = cells_[cells[at]];
            if (next == name) {
                start[at] = known[name] = first[at];
            } else if (is_word(name->type)) {
                const Value step = terms_.op(Op::subtract, {next, name});
                if (terms_.is_unknown(step)) continue;
                const Value moved = terms_.op(Op::multiply, {terms_.convert(name->type, turn), step});
                start[at] = known[name] = terms_.op(Op::add, {first[at], moved});
            }
        }
        const Value previous = terms_.op(Op::subtract, {turn, terms_.integer(ir::Type::i32, 1)});
        for (std::size_t at = 0; at < cells.size(); ++at) {
            if (!terms_.is_unknown(start[at])) continue;
            const Value next = terms_.substituted(cells_[cells[at]], known);
            if (terms_.is_unknown(next) || terms_.is_unknown(first[at])) continue;
            origins_.note_copy(next, cells_[cells[at]]);
            start[at] = in_turn(next, turn, previous);
            if (in_turn(next, turn, terms_.integer(ir::Type::i32, -1)) != first[at])
                start[at] = terms_.op(
                    Op::select,
                    {terms_.op(Op::equal, {turn, terms_.integer(ir::Type::i32, 0)}), first[at], start[at]});
            origins_.note_copy(start[at], first[at]);
        }
        cells_.set(cells, start);
        for (std::size_t at = 0; at < cells.size(); ++at) known[names[at]] = start[at];
        return terms_.substituted(goes_on, std::move(known));
    }

    const Entry& entry_;
    const Assumptions& assumed_;
    Terms& terms_;
    Cells cells_;
    Origins origins_;
    Tiles tiles_;
    Hazards hazards_;
    Findings findings_;
    std::optional<Declined> divergence_;

    Position position_;
    std::size_t depth_ = 0;      // Of loops.
    bool is_rehearsal_ = false;  // It leaves out local memory, stores and inner loops.
    Substitution values_;
    const Cells::List* loop_cells_ = nullptr;  // Those that the innermost loop stores,
    std::vector<ir::Values> exits_;            // and what they hold at each of its exits so far.
    std::size_t parts_ = 0;                    // Of all that is read from local memory.
};

}  // namespace

Value global_id(Terms& terms, const Assumptions& assumed, std::size_t axis) {
    const Value size = terms.integer(ir::Type::u32, static_cast<std::int64_t>(assumed.group_size(axis)));
    const Value first =
        terms.op(Op::multiply, {terms.argument(Entry::argument_of(Query::group_id, axis)), size});
    const Value own = terms.op(Op::add, {first, terms.convert(ir::Type::u32, terms.index(axis))});
    const std::size_t offset = Entry::argument_of(Query::global_offset, axis);
    const auto known = assumed.arguments.find(offset);
    return terms.op(Op::add,
                    {own, known != assumed.arguments.end() ? terms.integer(ir::Type::u32, known->second)
                                                           : terms.argument(offset)});
}

Value term_of_input(Terms& terms, const Assumptions& assumed, Value input) {
    const auto at = static_cast<std::size_t>(input->number);
    if (input->op != Op::argument || at >= Entry::argument_of(Query::group_id)) return terms.make(*input);
    return at < Entry::argument_of(Query::local_id) ? global_id(terms, assumed, at)
                                                    : terms.convert(input->type, terms.index(at % 3));
}

Findings follow(const Entry& entry, const ir::Function& code, const Assumptions& assumed, Terms& terms) {
    return Follower(entry, code, assumed, terms).run(code.body);
}

}  // namespace fragpu::compiler::clc::staged
