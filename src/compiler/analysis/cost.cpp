#include "compiler/analysis/cost.hpp"

#include <unordered_map>
#include <unordered_set>

#include "compiler/passes/split_long_rows.hpp"

namespace fragpu::compiler {

using ir::Op;

std::size_t own_cost(const ir::Instruction& instruction) {
    switch (instruction.op) {
        case Op::apply: return instruction.function->cost;
        case Op::read:
        case Op::element: return instruction.number == 0 ? 25 : 1;
        case Op::fetch: return 20;
        case Op::memory_load:
        case Op::memory_store:
        case Op::atomic: return 25;
        case Op::divide:
        case Op::remainder: return is_integer(instruction.type) ? 16 : 1;
        case Op::load:
        case Op::store: {
            const ir::Variable& variable = *instruction.variable;
            return variable.length == 0 ? 0 : 8 + (variable.table.empty() ? variable.length / 32 : 0);
        }
        case Op::clear: return 16;
        case Op::branch: return 2;
        case Op::loop: return 20;
        case Op::bitcast:
        case Op::low_word:
        case Op::high_word:
        case Op::of_words:
        case Op::result_of:
        case Op::call:
        case Op::region:
        case Op::leave:
        case Op::turn: return 0;
        default: return 1;
    }
}

std::size_t cost_of(const ir::Block& block) {
    std::size_t cost = 0;
    walk(block, [&cost](const ir::Instruction& each) { cost += own_cost(each); });
    return cost;
}

double time_of(const ir::Block& block, double share_of_branches, double turns) {
    constexpr double fetch = 60;
    constexpr double last_turns = 1.5;
    double time = 0;
    for (const ir::Instruction* each : block) {
        const bool is_free = each->op == Op::channel || each->op == Op::loop;
        time += each->op == Op::fetch ? fetch : is_free ? 0 : static_cast<double>(own_cost(*each));
        const double runs = each->op != Op::loop ? share_of_branches
                            : each->number == ir::finishing_loop
                                ? last_turns
                                : turns / static_cast<double>(each->number + 1);
        for (const ir::Block& inner : each->blocks) time += runs * time_of(inner, share_of_branches, turns);
    }
    return time;
}

std::size_t cost_of_storage(const ir::Block& block) {
    std::size_t cost = 0;
    std::unordered_set<const ir::Variable*> seen;
    walk(block, [&](const ir::Instruction& each) {
        if (each.op != Op::load || !seen.insert(each.variable.get()).second) return;
        const std::size_t width = each.type == ir::Type::f64 ? 2 : 1;
        const std::size_t words = width * each.variable->length;
        const std::size_t piece = width * piece_length(each.variable->length);
        cost += each.variable->table.empty() ? words * piece / 800 : words;
    });
    return cost;
}

std::size_t cost_of_chains(const ir::Block& block) {
    std::size_t squares = 0;
    std::unordered_map<const ir::Variable*, std::size_t> exits;
    walk(block, [&](const ir::Instruction& each) {
        if (each.op == Op::region) exits[each.variable.get()] = 0;
        const auto region = each.op == Op::leave ? exits.find(each.variable.get()) : exits.end();
        if (region != exits.end()) squares += 2 * region->second++;
    });
    return squares / 160;
}

std::size_t loops_in(const ir::Block& block) {
    std::size_t loops = 0;
    walk(block, [&loops](const ir::Instruction& each) {
        loops += each.op == Op::loop ? 1 : each.op == Op::apply ? each.function->loops : 0;
    });
    return loops;
}

}  // namespace fragpu::compiler
