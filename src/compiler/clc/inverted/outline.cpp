#include "compiler/clc/inverted/outline.hpp"

#include <algorithm>
#include <optional>

#include "compiler/analysis/cost.hpp"
#include "compiler/analysis/liveness.hpp"
#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/alignment.hpp"
#include "compiler/clc/inverted/integers.hpp"
#include "compiler/clc/lowering/costs.hpp"
#include "compiler/passes/hoist_invariants.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

bool is_access(const ir::Instruction& instruction) {
    return instruction.op == ir::Op::memory_load || instruction.op == ir::Op::memory_store;
}

void require_lone_items(const Entry& entry) {
    walk(entry.code.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::barrier) throw Declined{"it has a barrier", each.offset};
        if (each.op == ir::Op::atomic) throw Declined{"it has an atomic operation", each.offset};
        if (each.op == ir::Op::print) throw Declined{"it prints", each.offset};
        if (is_access(each) && entry.objects[Access::of(each).object].space == Space::local)
            throw Declined{"it uses local memory", each.offset};
    });
}

/// What a loop's own tests are worked out from, such as the `min(i + r, n)` of `j < min(i + r, n)`, but for
/// calls. The rest had better stay under its guards, where more is known of it.
std::unordered_set<ir::Value> behind_tests(const ir::Block& body) {
    std::unordered_set<ir::Value> tested;
    std::for_each(body.rbegin(), body.rend(), [&](ir::Value each) {
        const bool is_test =
            each->op == ir::Op::branch && std::ranges::any_of(each->blocks, ir::ends_by_leaving);
        if (is_test || tested.contains(each)) tested.insert(each->operands.begin(), each->operands.end());
        if (each->op == ir::Op::apply) tested.erase(each);
    });
    return tested;
}

void find_steering(Outline& outline) {
    ir::Values pending;
    std::unordered_map<const ir::Variable*, ir::Values> stored;
    walk(outline.code.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::store) stored[each.variable.get()].push_back(each.operands[0]);
        if (each.op == ir::Op::branch || each.op == ir::Op::check || is_access(each))
            pending.push_back(each.operands[0]);
        if (is_access(each)) pending.push_back(each.operands[1]);
    });
    while (!pending.empty()) {
        const ir::Value value = pending.back();
        pending.pop_back();
        const bool is_followed = is_word(value->type) || value->type == ir::Type::boolean;
        if (!is_followed || !outline.steering.insert(value).second) continue;
        if (is_pure(value->op)) pending.insert(pending.end(), value->operands.begin(), value->operands.end());
        if (value->op != ir::Op::load || value->variable->length > 0) continue;
        const ir::Values& sources = stored[value->variable.get()];
        if (outline.steering_cells.insert(value->variable.get()).second)
            pending.insert(pending.end(), sources.begin(), sources.end());
    }
}

Outline::Loop outline_of_loop(const ir::Instruction& loop, const Liveness::Cells& needed_after) {
    const Liveness::Cells needed_first = liveness_in({.body = loop.blocks[0]}).at_start;
    Outline::Loop found;
    found.stored = variables_stored_in(loop.blocks[0]);
    for (const ir::VariableRef& variable : found.stored) {
        if (needed_first.contains(variable.get())) found.carried.push_back(variable);
        if (needed_after.contains(variable.get())) found.given.push_back(variable);
    }
    return found;
}

}  // namespace

Outline::Outline(const ir::Function& function)
    : code(with_aligned_cells(hoist_invariants(function, behind_tests))) {
    find_steering(*this);
    const Liveness liveness = liveness_in(code);
    std::unordered_set<ir::Value> seen;
    walk(code.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::loop) loops[&each] = outline_of_loop(each, liveness.across.at(&each));
        for (const ir::Value operand : each.operands) {
            if (operand->op == ir::Op::argument && seen.insert(operand).second) arguments.push_back(operand);
        }
    });
}

std::vector<Outline> outlines_of(const Entry& entry) {
    require_lone_items(entry);
    std::vector<Outline> outlines;
    outlines.emplace_back(drop_dead_code(propagate(entry.code, flattening)));
    if (outlines[0].loops.empty()) return outlines;

    ir::Function unrolled = propagate(outlines[0].code, unrolling(most_turns_to_unroll));
    if (loops_in(unrolled.body) == loops_in(outlines[0].code.body)) return outlines;
    const std::optional<ir::Function> split = simplify_rows(unrolled);
    outlines.emplace_back(drop_dead_code(propagate(split.value_or(unrolled), flattening)));
    return outlines;
}

}  // namespace fragpu::compiler::clc::inverted
