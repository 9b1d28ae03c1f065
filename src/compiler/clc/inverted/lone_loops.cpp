#include "compiler/clc/inverted/lone_loops.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

/// The last store of the sweep, or else a later touch that may fail. What it precedes is dead code there.
const Touch& last_that_matters(const Trace& trace, const Sweep& sweep) {
    const Touch* last = &sweep.clusters.back()->last_store();
    for (const Touch& touch : trace.touches) {
        if (!touch.place) last = std::max(last, &touch);
    }
    return *last;
}

/// What decides the way to `last`, and through the loops around it.
ir::Values conditions_as_far_as(const ir::Block& code, const Touch& last) {
    const ir::Value end = last.loops.empty() ? last.instruction : last.loops[0];
    ir::Values conditions;
    bool is_past = false;
    const auto note = [&](const ir::Instruction& each) {
        if (each.op == ir::Op::branch && !is_past) conditions.push_back(each.operands[0]);
    };
    walk(code, [&](const ir::Instruction& each) {
        note(each);
        if (&each != end) return;
        ir::walk({end}, note);
        is_past = true;
    });
    return conditions;
}

/// Those that the instructions are worked out from, by any store.
std::unordered_set<const ir::Variable*> variables_behind(const ir::Block& code, ir::Values pending) {
    std::unordered_map<const ir::Variable*, ir::Values> stores;
    walk(code, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::store) stores[each.variable.get()].push_back(&each);
    });
    std::unordered_set<const ir::Variable*> found;
    std::unordered_set<ir::Value> seen;
    while (!pending.empty()) {
        const ir::Value value = pending.back();
        pending.pop_back();
        if (!seen.insert(value).second) continue;
        pending.insert(pending.end(), value->operands.begin(), value->operands.end());
        if (value->op != ir::Op::load || !found.insert(value->variable.get()).second) continue;
        const ir::Values& sources = stores[value->variable.get()];
        pending.insert(pending.end(), sources.begin(), sources.end());
    }
    return found;
}

/// An item keeps a cluster's stores for one turn of its lattice's loops. It cannot come back to that turn
/// after it has run another.
void require_one_visit(const Cluster& cluster, const ir::Values& lone) {
    for (const Touch* store : cluster.stores) {
        bool comes_back = false;
        for (const ir::Value loop : store->loops) {
            if (!cluster.lattice.has_loop(loop)) {
                comes_back = true;
            } else if (comes_back && std::ranges::count(lone, loop) == 0) {
                throw Declined{"a loop that stores hands values on through memory",
                               cluster.loads[0]->instruction->offset};
            }
        }
    }
}

}  // namespace

ir::Values lone_loops_of(const Inversion& inversion, const Sweep& sweep) {
    constexpr double most_replayed = 256;  // Beyond it the general plan is quicker on a processor.
    if (inversion.trace.loops.empty()) return {};
    const Touch& last = last_that_matters(inversion.trace, sweep);
    const auto matters = [&](const Touch* load) { return !last.precedes(*load); };
    std::vector<const Cluster*> read_back;
    for (const Cluster& cluster : inversion.clusters) {
        if (std::ranges::any_of(cluster.loads, matters) || std::ranges::any_of(cluster.next_loads, matters))
            read_back.push_back(&cluster);
    }

    ir::Values effects = conditions_as_far_as(inversion.outline.code.body, last);
    for (const Touch& touch : inversion.trace.touches) {
        const auto has_it = [&](const Cluster* each) { return std::ranges::count(each->stores, &touch) > 0; };
        if (!touch.place || std::ranges::any_of(sweep.clusters, has_it) ||
            std::ranges::any_of(read_back, has_it))
            effects.push_back(touch.instruction);
    }
    const auto needed = variables_behind(inversion.outline.code.body, std::move(effects));

    ir::Values lone;
    double replayed = 1;
    for (const ir::Value loop : sweep.lattice().loops) {
        const Trace::Loop& known = inversion.trace.loops.at(loop);
        const auto is_needed = [&](const ir::VariableRef& each) { return needed.contains(each.get()); };
        const auto is_handed_on = [loop](const Cluster* each) {
            return (!each->lattice.has_loop(loop) || !each->next_loads.empty()) &&
                   std::ranges::any_of(each->stores,
                                       [loop](const Touch* store) { return store->is_in(loop); });
        };
        if (known.has_ordered_exits && std::ranges::none_of(known.handed_on, is_needed) &&
            std::ranges::none_of(read_back, is_handed_on)) {
            lone.push_back(loop);
            continue;
        }
        replayed *= static_cast<double>(known.most_turns.value_or(INT32_MAX));
        if (replayed > most_replayed)
            throw Declined{"a long loop that stores has turns that depend on earlier ones", loop->offset};
    }
    for (const Cluster* cluster : read_back) require_one_visit(*cluster, lone);
    return lone;
}

}  // namespace fragpu::compiler::clc::inverted
