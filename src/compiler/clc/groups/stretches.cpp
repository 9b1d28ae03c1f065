#include "compiler/clc/groups/stretches.hpp"

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <utility>

#include "compiler/analysis/cost.hpp"
#include "compiler/analysis/liveness.hpp"
#include "compiler/clc/uniformity.hpp"
#include "compiler/clc/uses.hpp"

namespace fragpu::compiler::clc::groups {
namespace {

template <class Test>
bool any_inside(const ir::Block& code, const Test& test) {
    bool found = false;
    walk(code, [&](const ir::Instruction& each) { found = found || test(each); });
    return found;
}

/// A common instruction goes ahead of the stretch that is open, unless their order could matter.
class StretchCutter {
public:
    StretchCutter(const Entry& entry, const Uniformity& uniformity, const GroupSizes& sizes)
        : entry_(entry), uniformity_(uniformity), sizes_(sizes) {}

    Stretches run() && {
        found_.steps = cut(entry_.code.body);
        return std::move(found_);
    }

private:
    struct Open {
        ir::Block code{};
        std::unordered_set<const ir::Variable*> loaded{}, stored{};
        bool writes = false;
    };

    Steps cut(const ir::Block& block) {
        Steps steps;
        for (const ir::Value each : block) {
            if (each->op == ir::Op::barrier) {
                close(steps);
            } else if (is_common(*each)) {
                if (must_follow(*each)) close(steps);
                steps.push_back(common_step(*each));
            } else if (!is_recomputed(*each)) {
                const bool stands_alone = Guard(sizes_, *each, uniformity_).is_narrow;
                if (stands_alone) close(steps);
                add(*each);
                if (stands_alone) close(steps);
            }
        }
        close(steps);
        return steps;
    }

    Step common_step(const ir::Instruction& instruction) {
        if (instruction.op == ir::Op::load && !is_common(*instruction.variable))
            found_.kept_variables.insert(instruction.variable.get());
        Step step{&instruction};
        const bool outer = std::exchange(is_in_loop_, is_in_loop_ || instruction.op == ir::Op::loop);
        for (const ir::Block& block : instruction.blocks) step.blocks.push_back(cut(block));
        is_in_loop_ = outer;
        return step;
    }

    bool is_common(const ir::Variable& variable) const { return uniformity_.of(variable) != Varies::by_item; }

    bool is_common(const ir::Instruction& each) const {
        if (uniformity_.of(&each) == Varies::by_item) return false;
        if (each.op == ir::Op::store)
            return is_common(*each.variable) && !open_.stored.contains(each.variable.get());
        if (each.blocks.empty() || may_leave(&each)) return true;

        // A loop that stays inside a stretch keeps its sums in single cells.
        const auto needs_group = [this](const ir::Instruction& inner) {
            return inner.op == ir::Op::barrier ||
                   (inner.op == ir::Op::store && inner.variable->length > 0 && is_common(*inner.variable));
        };
        const auto varies = [this](const ir::Instruction& inner) {
            return uniformity_.of(&inner) == Varies::by_item;
        };
        return any_inside({&each}, needs_group) || !any_inside({&each}, varies) ||
               (each.op == ir::Op::branch && (open_.code.empty() || has_results(entry_, {&each})));
    }

    bool must_follow(const ir::Instruction& common) const {
        if (common.op == ir::Op::load) return open_.stored.contains(common.variable.get());
        if (common.op == ir::Op::store) return open_.loaded.contains(common.variable.get());
        if (common.op == ir::Op::memory_load) return open_.writes;
        return !is_pure(common.op) && common.op != ir::Op::check;
    }

    bool is_recomputed(const ir::Instruction& each) {
        constexpr std::size_t most_cost = 100;  // A row takes a processor about as long.
        if (!is_pure(each.op)) return false;
        std::size_t cost = own_cost(each);
        for (const ir::Value operand : each.operands) {
            if (homes_.contains(operand)) return false;
            if (const auto known = costs_.find(operand); known != costs_.end()) cost += known->second;
        }
        if (cost > most_cost) return false;
        costs_[&each] = std::max<std::size_t>(cost, 1);
        found_.recomputed.insert(&each);
        return true;
    }

    void add(const ir::Instruction& instruction) {
        open_.code.push_back(&instruction);
        homes_[&instruction] = closed_;
        ir::walk({&instruction}, [this](const ir::Instruction& each) {
            if (each.op == ir::Op::load) open_.loaded.insert(each.variable.get());
            if (each.op == ir::Op::store) open_.stored.insert(each.variable.get());
            open_.writes = open_.writes || is_write(each);
            for (const ir::Value operand : each.operands) {
                const auto home = homes_.find(operand);
                if (home != homes_.end() && home->second != closed_) found_.kept_values.insert(operand);
            }
        });
    }

    void close(Steps& steps) {
        if (open_.code.empty()) return;
        // One row serves the items in turn if no earlier stretch has set it, and this one is run only once.
        for (const ir::Variable* variable : liveness_in({.body = open_.code}).at_start) {
            const bool is_fresh = variable->length > 0 && !is_in_loop_ && !stored_.contains(variable);
            if (!is_common(*variable) && !is_fresh) found_.kept_variables.insert(variable);
        }
        stored_.merge(open_.stored);
        steps.push_back({.stretch = std::exchange(open_, {}).code});
        ++closed_;
    }

    const Entry& entry_;
    const Uniformity& uniformity_;
    const GroupSizes& sizes_;
    Stretches found_;
    Open open_;
    std::size_t closed_ = 0;                            // Stretches, so far.
    std::unordered_set<const ir::Variable*> stored_;    // By them.
    std::unordered_map<ir::Value, std::size_t> homes_;  // The stretch that an instruction is in.
    std::unordered_map<ir::Value, std::size_t> costs_;  // Of recomputing.
    bool is_in_loop_ = false;
};

}  // namespace

Stretches stretches_of(const Entry& entry, const Uniformity& uniformity, const GroupSizes& sizes) {
    return StretchCutter(entry, uniformity, sizes).run();
}

bool has_results(const Entry& entry, const ir::Block& code) {
    return any_inside(code, [&](const ir::Instruction& each) {
        return each.op == ir::Op::memory_store &&
               entry.objects[Access::of(each).object].space != Space::local;
    });
}

}  // namespace fragpu::compiler::clc::groups
