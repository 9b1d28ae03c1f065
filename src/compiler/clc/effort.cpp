#include "compiler/clc/effort.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/analysis/cost.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc {
namespace {

class EffortMeter {
public:
    EffortMeter(const Entry& entry, std::span<const std::uint32_t> arguments, double unknown_turns)
        : entry_(entry), arguments_(arguments.begin(), arguments.end()), unknown_turns_(unknown_turns) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto answer = [&](Query what) -> auto& {
                return arguments_[Entry::argument_of(what, axis)];
            };
            answer(Query::group_id) = answer(Query::groups) / 2;
            answer(Query::global_id) =
                answer(Query::global_offset) + answer(Query::group_id) * answer(Query::local_size);
        }
    }

    Effort measure() {
        Turn all;
        follow(entry_.code.body, all);
        return all.effort;
    }

private:
    using Known = std::optional<std::uint64_t>;

    struct Turn {
        Effort effort{};
        std::vector<double> gaps{};  // Between the sides of each comparison that could have ended it.
        bool may_have_left = false;
    };

    static constexpr std::size_t most_followed_turns = 40, most_steps = 20'000;

    /// Returns whether it reached the block's end.
    bool follow(const ir::Block& block, Turn& turn) {
        for (const ir::Value each : block) {
            ++steps_;
            count(*each, turn.effort);
            if (each->op == ir::Op::leave || (each->op == ir::Op::branch && !follow_branch(*each, turn)))
                return false;
            if (each->op == ir::Op::loop) follow_loop(*each, turn.effort);
            if (each->op == ir::Op::store) cells_[each->variable.get()] = known(each->operands[0]);
            if (is_integer(each->type) || each->type == ir::Type::boolean) values_[each] = value_of(*each);
        }
        return true;
    }

    bool follow_branch(const ir::Instruction& branch, Turn& turn) {
        const Known condition = known(branch.operands[0]);
        const bool is_exit = std::ranges::any_of(branch.blocks, ir::ends_by_leaving);
        if (is_exit) note_gaps(branch.operands[0], turn);
        if (condition) return follow(branch.blocks[*condition != 0 ? 0 : 1], turn);
        for (const ir::Block& block : branch.blocks) {
            Turn side;
            turn.may_have_left |= !follow(block, side) || side.may_have_left;
            turn.effort.add(side.effort, 0.5);
            forget_stores(block);
        }
        return true;
    }

    /// It stops following once three turns show how many are left.
    void follow_loop(const ir::Instruction& loop, Effort& effort) {
        std::vector<Turn> turns;
        for (std::optional<double> left; !left;) {
            const bool goes_on = follow(loop.blocks[0], turns.emplace_back());
            effort.add(turns.back().effort, 1);
            if (!goes_on) return;
            left = turns_left(turns);
            if (left) effort.add(turns.back().effort, *left);
        }
        forget_stores(loop.blocks[0]);
    }

    std::optional<double> turns_left(const std::vector<Turn>& turns) const {
        if (steps_ > most_steps || turns.size() == most_followed_turns) return unknown_turns_;
        if (turns.size() < 3) return std::nullopt;
        const std::vector<double>&last = turns.back().gaps, &second = turns[turns.size() - 2].gaps,
              &first = turns[turns.size() - 3].gaps;
        std::optional<double> left;
        for (std::size_t at = 0; at < std::min({first.size(), second.size(), last.size()}); ++at) {
            const double step = second[at] - last[at];
            if (step == 0 || step != first[at] - second[at] || last[at] / step < 0) continue;
            left = std::min(left.value_or(HUGE_VAL), last[at] / step);
        }
        return left || !turns.back().may_have_left ? left : unknown_turns_;
    }

    void note_gaps(ir::Value condition, Turn& turn, int depth = 0) const {
        if (depth > 4 || !is_pure(condition->op)) return;
        for (const ir::Value operand : condition->operands) {
            if (operand->type == ir::Type::boolean) note_gaps(operand, turn, depth + 1);
        }
        if (!is_comparison(condition->op)) return;
        const Known a = known(condition->operands[0]), b = known(condition->operands[1]);
        if (a && b) turn.gaps.push_back(static_cast<double>(static_cast<std::int64_t>(*a - *b)));
    }

    void count(const ir::Instruction& instruction, Effort& effort) const {
        if (instruction.op == ir::Op::barrier) {
            ++effort.barriers;
        } else if (instruction.op == ir::Op::atomic) {
            ++effort.atomics;
        } else if (instruction.op == ir::Op::memory_load || instruction.op == ir::Op::memory_store) {
            const bool is_local = entry_.objects[Access::of(instruction).object].space == Space::local;
            ++(is_local ? effort.local_accesses : effort.accesses);
        } else if (instruction.op != ir::Op::loop) {
            effort.operations += static_cast<double>(own_cost(instruction));
        }
    }

    void forget_stores(const ir::Block& block) {
        walk(block, [this](const ir::Instruction& each) {
            if (each.op == ir::Op::store) cells_.erase(each.variable.get());
        });
    }

    Known value_of(const ir::Instruction& instruction) {
        if (instruction.op == ir::Op::load && instruction.variable->length == 0)
            return cells_[instruction.variable.get()];
        if (!is_pure(instruction.op)) return std::nullopt;
        ir::Bits operands;
        for (const ir::Value operand : instruction.operands) {
            const Known bits = known(operand);
            if (!bits) return std::nullopt;
            operands.push_back(*bits);
        }
        return ir::value_of(instruction, operands, steps_);
    }

    Known known(ir::Value value) const {
        if (value->is_constant()) return value->number;
        if (value->op == ir::Op::argument) return arguments_[static_cast<std::size_t>(value->number)];
        const auto found = values_.find(value);
        return found == values_.end() ? std::nullopt : found->second;
    }

    const Entry& entry_;
    std::vector<std::uint32_t> arguments_;
    double unknown_turns_;
    std::unordered_map<ir::Value, Known> values_;
    std::unordered_map<const ir::Variable*, Known> cells_;
    std::size_t steps_ = 0;
};

}  // namespace

void Effort::add(const Effort& other, double times) {
    operations += times * other.operations;
    accesses += times * other.accesses;
    local_accesses += times * other.local_accesses;
    atomics += times * other.atomics;
    barriers += times * other.barriers;
}

Effort effort_of(const Entry& entry, std::span<const std::uint32_t> arguments, double unknown_turns) {
    return EffortMeter(entry, arguments, unknown_turns).measure();
}

}  // namespace fragpu::compiler::clc
