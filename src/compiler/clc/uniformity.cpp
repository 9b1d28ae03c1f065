#include "compiler/clc/uniformity.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/clc/uses.hpp"

namespace fragpu::compiler::clc {

/// Follows the code from its start, with what each variable holds at that point, until nothing changes.
class Uniformity::Finder {
public:
    Finder(const Entry& entry, Uniformity& found) : found_(found), uses_(uses_in(entry)) {
        do {
            has_changed_ = false;
            held_.clear();
            follow(entry.code.body, Varies::never, Varies::never);
        } while (has_changed_);
    }

private:
    using Held = std::unordered_map<const ir::Variable*, Varies>;

    /// Of the variables that it sets.
    struct Loop {
        Held at_start{}, at_exit{};
        Varies exit = Varies::never;
    };

    /// `in_turn` is the part of `reach` that comes from the branches inside the innermost loop.
    void follow(const ir::Block& block, Varies reach, Varies in_turn) {
        for (const ir::Value each : block) {
            Varies value = Varies::never;
            for (const ir::Value operand : each->operands) value = std::max(value, found_.of(operand));
            if (each->op == ir::Op::branch) {
                follow_branch(*each, value, reach, in_turn);
            } else if (each->op == ir::Op::loop) {
                value = follow_loop(*each, reach);
            } else if (each->op == ir::Op::leave) {
                raise(loop_->exit, in_turn);
                raise(loop_->at_exit);
            } else if (each->op == ir::Op::store || each->op == ir::Op::clear) {
                note_store(*each, value, reach);
            } else {
                value = std::max(value, of_source(*each));
            }
            Found& found = found_.instructions_[each];
            found = {std::max(found.value, value), std::max(found.reach, reach)};
        }
    }

    void follow_branch(const ir::Instruction& branch, Varies condition, Varies reach, Varies in_turn) {
        reach = std::max(reach, condition);
        in_turn = std::max(in_turn, condition);
        Held other = stored_in(branch);
        follow(branch.blocks[0], reach, in_turn);
        for (auto& [variable, varies] : other) std::swap(varies, held_[variable]);
        follow(branch.blocks[1], reach, in_turn);
        // If one side leaves, all the items that go on have taken the other.
        if (ends_by_leaving(branch.blocks[0])) return;
        for (const auto& [variable, varies] : other) {
            Varies& held = held_[variable];
            held = ends_by_leaving(branch.blocks[1]) ? varies : std::max({held, varies, condition});
        }
    }

    Varies follow_loop(const ir::Instruction& instruction, Varies reach) {
        const auto [known, is_new] = loops_.try_emplace(&instruction);
        Loop& loop = known->second;
        if (is_new) loop.at_start = loop.at_exit = stored_in(instruction);
        raise(loop.at_start);
        for (const auto& [variable, varies] : loop.at_start) held_[variable] = varies;
        Loop* const outer = std::exchange(loop_, &loop);
        follow(instruction.blocks[0], std::max(reach, loop.exit), Varies::never);
        loop_ = outer;
        raise(loop.at_start);
        for (const auto& [variable, varies] : loop.at_exit) held_[variable] = std::max(varies, loop.exit);
        return loop.exit;
    }

    void note_store(const ir::Instruction& store, Varies value, Varies reach) {
        const ir::Variable* const variable = store.variable.get();
        const bool replaces_all = variable->length == 0 || store.op == ir::Op::clear;
        held_[variable] = replaces_all ? value : std::max(held_[variable], value);
        found_.variables_[variable] = std::max({found_.of(*variable), value, reach});
    }

    /// What an instruction brings in beside its operands.
    Varies of_source(const ir::Instruction& each) {
        if (each.op == ir::Op::load) return held_[each.variable.get()];
        if (each.op == ir::Op::atomic) return Varies::by_item;
        if (each.op != ir::Op::memory_load) return Varies::never;
        const Access access = Access::of(each);
        const bool may_race = access.is_volatile || !found_.assumptions_.has_no_races;
        return may_race && uses_[access.object].is_written() ? Varies::by_item : Varies::by_group;
    }

    /// What the variables that a branch or a loop sets hold now.
    Held stored_in(const ir::Instruction& instruction) {
        Held held;
        for (const ir::Block& block : instruction.blocks) {
            walk(block, [&](const ir::Instruction& each) {
                if (each.op == ir::Op::store || each.op == ir::Op::clear)
                    held[each.variable.get()] = held_[each.variable.get()];
            });
        }
        return held;
    }

    void raise(Varies& varies, Varies least) {
        has_changed_ = has_changed_ || varies < least;
        varies = std::max(varies, least);
    }

    /// Joins in what the variables hold now.
    void raise(Held& held) {
        for (auto& [variable, varies] : held) raise(varies, held_[variable]);
    }

    Uniformity& found_;
    std::vector<Use> uses_;
    Held held_;
    std::unordered_map<ir::Value, Loop> loops_;
    Loop* loop_ = nullptr;
    bool has_changed_ = false;
};

Uniformity::Uniformity(const Entry& entry, const Assumptions& assumptions) : assumptions_(assumptions) {
    const Finder finder(entry, *this);
    walk(entry.code.body, [this](const ir::Instruction& each) {
        if (each.op == ir::Op::barrier && !doubtful_barrier_ && reach_of(&each) == Varies::by_item)
            doubtful_barrier_ = each.offset;
    });
}

Varies Uniformity::of(ir::Value instruction) const {
    if (!is_input(instruction->op)) return instructions_.at(instruction).value;
    const auto number = static_cast<std::size_t>(instruction->number);
    if (instruction->op != ir::Op::argument || number >= Entry::argument_of(Query::global_size))
        return Varies::never;
    const bool is_of_group =
        number >= Entry::argument_of(Query::group_id) || assumptions_.is_flat[number % 3];
    return is_of_group ? Varies::by_group : Varies::by_item;
}

Varies Uniformity::of(const ir::Variable& variable) const {
    const auto found = variables_.find(&variable);
    return found == variables_.end() ? Varies::never : found->second;
}

Varies Uniformity::reach_of(ir::Value instruction) const {
    return is_input(instruction->op) ? Varies::never : instructions_.at(instruction).reach;
}

bool may_leave(ir::Value each) {
    if (each->op != ir::Op::branch) return each->op == ir::Op::leave;
    return std::ranges::any_of(each->blocks[0], may_leave) || std::ranges::any_of(each->blocks[1], may_leave);
}

}  // namespace fragpu::compiler::clc
