#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "compiler/clc/entry.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

using Instructions = std::unordered_set<const ir::Instruction*>;

bool has_effect(const ir::Instruction& each) {
    if (each.op == ir::Op::check) return !each.operands[0]->is(1);
    return each.op == ir::Op::memory_load ? clc::Access::of(each).is_volatile : each.op >= ir::Op::turn;
}

/// What the results and the effects depend on. A load needs every store to its variable, and a loop its
/// exits.
Instructions live_in(const ir::Function& function) {
    std::unordered_map<const ir::Instruction*, const ir::Instruction*> parents;
    std::unordered_map<const ir::Variable*, ir::Block> stores;
    std::unordered_map<const ir::Instruction*, ir::Block> exits;
    std::unordered_map<const ir::Variable*, const ir::Instruction*> open_loops;
    ir::Block pending = function.results;
    walk(function.body, [&](const ir::Instruction& each) {
        for (const ir::Block& block : each.blocks) {
            for (const ir::Instruction* child : block) parents[child] = &each;
        }
        if (each.op == ir::Op::loop) open_loops[each.variable.get()] = &each;
        if (each.op == ir::Op::leave) exits[open_loops[each.variable.get()]].push_back(&each);
        if (each.op == ir::Op::store || each.op == ir::Op::clear)
            stores[each.variable.get()].push_back(&each);
        if (has_effect(each)) pending.push_back(&each);
    });

    Instructions live;
    const auto need = [&pending](const ir::Block& more) {
        pending.insert(pending.end(), more.begin(), more.end());
    };
    while (!pending.empty()) {
        const ir::Instruction* each = pending.back();
        pending.pop_back();
        if (!live.insert(each).second) continue;
        need(each->operands);
        if (const auto parent = parents.find(each); parent != parents.end())
            pending.push_back(parent->second);
        if (each->op == ir::Op::load) need(std::exchange(stores[each->variable.get()], {}));
        if (each->op == ir::Op::loop) need(exits[each]);
    }
    return live;
}

class DeadCodeDropper : public ir::Rewriter {
public:
    DeadCodeDropper(ir::Builder& builder, const Instructions& live) : Rewriter(builder), live_(live) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        return live_.contains(&old) ? copy(old) : nullptr;
    }

    const Instructions& live_;
};

}  // namespace

ir::Function drop_dead_code(const ir::Function& function) {
    return run_pass<DeadCodeDropper>(function, live_in(function));
}

}  // namespace fragpu::compiler
