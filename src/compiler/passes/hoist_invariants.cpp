#include "compiler/passes/hoist_invariants.hpp"

#include <algorithm>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class InvariantHoister : public ir::Rewriter {
public:
    InvariantHoister(ir::Builder& builder, ChooseMovable choose) : Rewriter(builder), choose_(choose) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (hoisted_.contains(&old)) return now(&old);
        if (old.op == ir::Op::loop) hoist_from(old.blocks[0]);
        return copy(old);
    }

    void hoist_from(const ir::Block& body) {
        std::unordered_set<const ir::Variable*> stored;
        walk(body, [&](const ir::Instruction& each) {
            if (each.op == ir::Op::store) stored.insert(each.variable.get());
        });
        const std::unordered_set<ir::Value> movable = choose_(body);
        std::unordered_set<ir::Value> staying;
        const auto stays = [&](ir::Value operand) { return staying.contains(operand); };
        walk(body, [&](const ir::Instruction& each) {
            // A row's index is only known to be inside it where it is loaded.
            const bool is_steady = each.op == ir::Op::load
                                       ? each.variable->length == 0 && !stored.contains(each.variable.get())
                                       : is_pure(each.op);
            if (is_steady && movable.contains(&each) && std::ranges::none_of(each.operands, stays)) {
                visit(each);
                hoisted_.insert(&each);
            } else {
                staying.insert(&each);
            }
        });
    }

    ChooseMovable choose_;
    std::unordered_set<ir::Value> hoisted_;
};

/// A function's loops may be long, and the loop around it may never reach it.
std::unordered_set<ir::Value> all_but_long_calls(const ir::Block& body) {
    std::unordered_set<ir::Value> quick;
    walk(body, [&](const ir::Instruction& each) {
        if (each.op != ir::Op::apply || each.function->loops == 0) quick.insert(&each);
    });
    return quick;
}

}  // namespace

ir::Function hoist_invariants(const ir::Function& function, ChooseMovable choose) {
    return run_pass<InvariantHoister>(function, choose);
}

ir::Function hoist_invariants(const ir::Function& function) {
    return hoist_invariants(function, all_but_long_calls);
}

}  // namespace fragpu::compiler
