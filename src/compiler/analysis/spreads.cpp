#include "compiler/analysis/spreads.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "compiler/analysis/ranges.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using Step = std::optional<std::int64_t>;

constexpr Spread same_in_all = {0, 0};
constexpr std::int64_t longest_step = 1024;

/// Whether the value in one lane gives those in all the others, with no wrapping.
bool has_margin(ir::Value value) {
    constexpr std::int64_t margin = 64 * longest_step;
    const ir::Range whole = whole_range(value->type);
    return value->range.least > whole.least + margin && value->range.most < whole.most - margin;
}

/// Of an operation whose operands have these steps, not all 0.
Step combined_step(const ir::Instruction& value, const std::vector<std::int64_t>& steps) {
    const ir::Value last = value.operands.back();
    switch (value.op) {
        case Op::add: return steps[0] + steps[1];
        case Op::subtract: return steps[0] - steps[1];
        case Op::negate: return -steps[0];
        case Op::multiply: return last->is_constant() ? Step(steps[0] * last->integer()) : std::nullopt;
        case Op::convert:
            return value.type == ir::Type::i32 || value.type == ir::Type::u32 ? Step(steps[0]) : std::nullopt;
        case Op::select: return steps[1] == steps[2] ? Step(steps[1]) : std::nullopt;
        case Op::less:
        case Op::less_equal:
            if (!std::ranges::all_of(value.operands, has_margin)) return std::nullopt;
            [[fallthrough]];
        case Op::equal: return steps[0] == steps[1] ? Step(0) : std::nullopt;
        default: return std::nullopt;
    }
}

/// Whether the code can leave the loop that it is in.
bool can_leave(const ir::Instruction& statement) {
    if (statement.op != Op::branch) return statement.op == Op::leave;
    return std::ranges::any_of(statement.blocks, [](const ir::Block& side) {
        return std::ranges::any_of(side, [](const ir::Instruction* each) { return can_leave(*each); });
    });
}

/// The guard of an index may have been folded by a range that does not hold in a lane that is waiting.
bool indexes_rows(const ir::Instruction& statement) {
    bool found = false;
    ir::walk({&statement}, [&](const ir::Instruction& each) {
        found = found || (each.variable && each.variable->length > 0);
    });
    return found;
}

}  // namespace

/// It starts from the best case, and widens the variables until nothing changes.
Spreads::Spreads(const ir::Function& function, std::size_t indices, Tile tile)
    : indices_(indices),
      any_{tile.rows > 1 ? Step() : Step(0), tile.columns > 1 ? Step() : Step(0)},
      liveness_(liveness_in(function)) {
    for (const ir::Variable* unset : liveness_.at_start) variables_[unset] = same_in_all;
    while (std::exchange(has_changed_, false)) visit(function.body);
}

Spread Spreads::of(ir::Value value) const {
    if (!is_input(value->op)) return values_.at(value);
    Spread spread = same_in_all;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (value->op == Op::index && value->number + 2 == indices_ + axis && !any_[axis]) spread[axis] = 1;
    }
    return spread;
}

Spread Spreads::of(const ir::Variable& variable) const {
    const auto found = variables_.find(&variable);
    return found == variables_.end() ? same_in_all : found->second;
}

Way Spreads::way(const ir::Instruction& statement) const {
    const auto found = ways_.find(&statement);
    return found == ways_.end() ? Way::together : found->second;
}

void Spreads::visit(const ir::Block& block) {
    for (const ir::Instruction* each : block) {
        if (!each->blocks.empty()) {
            visit_statement(*each);
        } else if (each->op == Op::store) {
            visit_store(*each);
        } else {
            values_[each] = {step_of(*each, 0), step_of(*each, 1)};
        }
    }
}

void Spreads::visit_statement(const ir::Instruction& statement) {
    if (statement.op == Op::branch && of(statement.operands[0]) != same_in_all) {
        diverge(statement);
        if (can_leave(statement)) diverge(*loops_.back());
    }
    const Way how = way(statement);
    if (how == Way::apart) {
        return ir::walk({&statement}, [this](const ir::Instruction& each) {
            if (each.op == Op::store) widen(*each.variable, any_);
        });
    }
    if (statement.op == Op::loop) loops_.push_back(&statement);
    if (how == Way::masked) masks_.push_back(&statement);
    for (const ir::Block& block : statement.blocks) visit(block);
    if (how == Way::masked) masks_.pop_back();
    if (statement.op == Op::loop) loops_.pop_back();
}

void Spreads::visit_store(const ir::Instruction& store) {
    const ir::Variable& variable = *store.variable;
    const auto is_needed = [&](const ir::Instruction* mask) {
        return liveness_.across.at(mask).contains(&variable);
    };
    if (std::ranges::any_of(masks_, is_needed)) {
        masked_stores_.insert(&store);
        widen(variable, any_);
    } else if (variable.length == 0) {
        widen(variable, of(store.operands[0]));
    } else {
        widen(variable, same_in_all);
        for (const ir::Value operand : store.operands) widen(variable, of(operand));
    }
}

/// Masks are worth their cost only where there are reads to share.
void Spreads::diverge(const ir::Instruction& statement) {
    if (ways_.contains(&statement)) return;
    const bool masks = (contains({&statement}, Op::read) || can_leave(statement)) && !indexes_rows(statement);
    ways_[&statement] = masks ? Way::masked : Way::apart;
    has_changed_ = true;
}

void Spreads::widen(const ir::Variable& variable, Spread spread) {
    const auto [known, is_new] = variables_.try_emplace(&variable, spread);
    has_changed_ = has_changed_ || is_new;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (known->second[axis] && known->second[axis] != spread[axis]) {
            known->second[axis].reset();
            has_changed_ = true;
        }
    }
}

Step Spreads::step_of(const ir::Instruction& value, std::size_t axis) const {
    const Step stored = value.op == Op::load ? of(*value.variable)[axis] : 0;
    std::vector<std::int64_t> steps;
    for (const ir::Value operand : value.operands) {
        const Step step = of(operand)[axis];
        if (!step) return std::nullopt;
        steps.push_back(*step);
    }
    if (std::ranges::all_of(steps, [](std::int64_t step) { return step == 0; })) return stored;
    const Step step = combined_step(value, steps);
    return step && std::abs(*step) <= longest_step ? step : std::nullopt;
}

}  // namespace fragpu::compiler
