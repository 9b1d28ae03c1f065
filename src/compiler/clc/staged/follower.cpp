#include "compiler/clc/staged/follower.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "compiler/clc/staged/hazards.hpp"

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
          tiles_(terms, assumed),
          hazards_(entry, code, assumed) {}

    Findings run(const ir::Block& body) {
        follow(body);
        if (divergence_) throw Declined(*divergence_);
        for (const auto& [load, term] : loads_) {
            if (staged_.contains(term)) findings_.staged_loads.insert(load);
        }
        return std::move(findings_);
    }

private:
    using Cells = std::vector<const ir::Variable*>;

    static Cells cells_stored_in(const ir::Instruction& instruction) {
        Cells cells;
        std::unordered_set<const ir::Variable*> seen;
        ir::walk({&instruction}, [&](const ir::Instruction& each) {
            if (each.op == Op::store && each.variable->length == 0 && seen.insert(each.variable.get()).second)
                cells.push_back(each.variable.get());
        });
        return cells;
    }

    Value held_by(const ir::Variable* cell) {
        Value& held = cells_[cell];
        if (held == nullptr) held = terms_.unknown(cell->type);
        return held;
    }

    ir::Values held_by(const Cells& cells) {
        ir::Values held;
        for (const ir::Variable* cell : cells) held.push_back(held_by(cell));
        return held;
    }

    void set(const Cells& cells, const ir::Values& values) {
        for (std::size_t at = 0; at < cells.size(); ++at) cells_[cells[at]] = values[at];
    }

    void forget(const Cells& cells) {
        for (const ir::Variable* cell : cells) cells_.erase(cell);
    }

    Value term_of(Value value) {
        if (!is_input(value->op)) return values_.at(value);
        const auto at = static_cast<std::size_t>(value->number);
        if (value->op != Op::argument || at >= Entry::argument_of(Query::group_id))
            return terms_.make(*value);
        return at < Entry::argument_of(Query::local_id) ? global_id(terms_, assumed_, at)
                                                        : terms_.convert(value->type, terms_.index(at % 3));
    }

    bool is_shared(Value term) { return (terms_.uses(term) & (uses_indices | uses_unknown)) == 0; }

    /// Returns whether an item that starts the block reaches its end, and does not leave the loop.
    Value follow(const ir::Block& block) {
        ir::Values& path = position_.path;
        const auto depth = static_cast<std::ptrdiff_t>(path.size());
        for (const Value each : block) {
            const Value goes_on = each->op == Op::branch  ? follow_branch(*each)
                                  : each->op == Op::leave ? terms_.boolean(false)
                                                          : nullptr;
            if (goes_on == nullptr) follow_one(*each);
            if (goes_on == nullptr || goes_on->is(1)) continue;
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
            values_[&each] = is_of_cell ? held_by(each.variable.get()) : terms_.unknown(each.type);
        } else if (is_of_cell) {
            cells_[each.variable.get()] = term_of(each.operands[0]);
        } else if (each.op == Op::memory_load) {
            values_[&each] = is_local_access(entry_, each) ? read(each) : load(each);
        } else if (each.op == Op::loop) {
            is_rehearsal_ ? forget(cells_stored_in(each)) : follow_loop(each);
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
        return loads_[&load] = terms_.load(load, term_of(load.operands[0]));
    }

    LocalAccess local_access(const ir::Instruction& access) {
        return {&access, term_of(access.operands[0]), term_of(access.operands[1]), nullptr, position_};
    }

    void store(const ir::Instruction& instruction) {
        LocalAccess store = local_access(instruction);
        const Value mask = terms_.integer(ir::Type::u32, (std::int64_t{1} << 8 * store.bytes()) - 1);
        store.value = term_of(instruction.operands[2]);
        if (store.bytes() < 4) store.value = terms_.op(Op::bit_and, {store.value, mask});
        for (const Value whole : {store.value, terms_.all_of(position_.path)}) {
            for (const Value part : parts_of(whole)) staged_.insert(part);
        }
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
            ((terms_.uses(found.value) | terms_.uses(found.premise)) & uses_unknown) != 0)
            throw Declined{"what it reads from local memory would take too long to work out again",
                           read.offset};
        return found.is_by_cell ? terms_.unknown(read.type) : found.value;
    }

    Value follow_branch(const ir::Instruction& branch) {
        Value condition = term_of(branch.operands[0]);
        if (!is_rehearsal_ && !is_shared(condition)) {
            const bool waits_if_so = contains(branch.blocks[0], Op::barrier);
            if (waits_if_so != contains(branch.blocks[1], Op::barrier))
                condition = terms_.boolean(findings_.settled_branches[&branch] = waits_if_so);
        }
        if (condition->is_constant()) return follow(branch.blocks[condition->is(1) ? 0 : 1]);

        const Cells cells = cells_stored_in(branch);
        const ir::Values before = held_by(cells);
        std::array<ir::Values, 2> after;
        std::array<Value, 2> goes_on{};
        std::array<std::size_t, 2> marks{};
        for (std::size_t side = 0; side < 2; ++side) {
            set(cells, before);
            marks[side] = tiles_.mark();
            position_.path.push_back(side == 0 ? condition : terms_.op(Op::bit_not, {condition}));
            goes_on[side] = follow(branch.blocks[side]);
            position_.path.pop_back();
            after[side] = held_by(cells);
        }
        tiles_.merge_sides(marks[0], marks[1], position_.path.size());
        const Value took_first = goes_on[0]->is(0)   ? goes_on[0]
                                 : goes_on[1]->is(0) ? terms_.boolean(true)
                                                     : condition;
        for (std::size_t at = 0; at < cells.size(); ++at)
            cells_[cells[at]] = terms_.op(Op::select, {took_first, after[0][at], after[1][at]});
        return terms_.op(Op::select, {condition, goes_on[0], goes_on[1]});
    }

    void follow_loop(const ir::Instruction& loop) {
        if (first_turn_index + depth_ == index_count) throw Declined{"its loops are too deep", loop.offset};
        const bool has_barrier = contains(loop.blocks[0], Op::barrier);
        const std::size_t index = first_turn_index + depth_;
        const Cells cells = cells_stored_in(loop);
        hazards_.enter(loop);
        note_tiles_filled_in(loop, has_barrier);
        const Value goes_on =
            start_turn(loop, cells, has_barrier ? terms_.shared_turn(depth_) : terms_.index(index));

        const std::size_t mark = tiles_.mark();
        if (!has_barrier) position_.loops.push_back({index, goes_on});
        ++depth_;
        const Value reaches_end = follow(loop.blocks[0]);
        --depth_;
        if (has_barrier) {
            require_shared(reaches_end, loop);
            tiles_.forget_since(mark);
        } else {
            position_.loops.pop_back();
        }
        forget(cells);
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
    /// A rehearsal, in which all are unknown, shows which of them move by a fixed step.
    Value start_turn(const ir::Instruction& loop, const Cells& cells, Value turn) {
        const ir::Values first = held_by(cells);
        forget(cells);
        ir::Values start = held_by(cells);
        is_rehearsal_ = true;
        const Value goes_on = follow(loop.blocks[0]);
        is_rehearsal_ = false;
        Substitution known;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const Value name = start[at], next = held_by(cells[at]);
            if (next == name) {
                start[at] = known[name] = first[at];
            } else if (is_word(name->type)) {
                const Value step = terms_.op(Op::subtract, {next, name});
                if ((terms_.uses(step) & uses_unknown) != 0) continue;
                const Value moved = terms_.op(Op::multiply, {terms_.convert(name->type, turn), step});
                start[at] = known[name] = terms_.op(Op::add, {first[at], moved});
            }
        }
        set(cells, start);
        return terms_.substituted(goes_on, std::move(known));
    }

    const Entry& entry_;
    const Assumptions& assumed_;
    Terms& terms_;
    Tiles tiles_;
    Hazards hazards_;
    Findings findings_;
    std::optional<Declined> divergence_;

    Position position_;
    std::size_t depth_ = 0;      // Of loops.
    bool is_rehearsal_ = false;  // It leaves out local memory, stores and inner loops.
    Substitution values_, loads_;
    std::unordered_map<const ir::Variable*, Value> cells_;
    std::unordered_set<Value> staged_;  // The parts of all that is stored in local memory.
    std::size_t parts_ = 0;             // Of all that is read from it.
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

Findings follow(const Entry& entry, const ir::Function& code, const Assumptions& assumed, Terms& terms) {
    return Follower(entry, code, assumed, terms).run(code.body);
}

}  // namespace fragpu::compiler::clc::staged
