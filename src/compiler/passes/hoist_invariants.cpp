#include <algorithm>
#include <unordered_set>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class InvariantHoister : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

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
        std::unordered_set<ir::Value> changing;
        walk(body, [&](const ir::Instruction& each) {
            // A row's index is only known to be inside it where it is loaded, and a function's loops may be
            // long.
            const bool can_move =
                each.op == ir::Op::load
                    ? each.variable->length == 0 && !stored.contains(each.variable.get())
                    : is_pure(each.op) && (each.op != ir::Op::apply || each.function->loops == 0);
            if (!can_move || std::ranges::any_of(each.operands, [&](ir::Value operand) {
                    return changing.contains(operand);
                })) {
                changing.insert(&each);
            } else {
                visit(each);
                hoisted_.insert(&each);
            }
        });
    }

    std::unordered_set<ir::Value> hoisted_;
};

}  // namespace

ir::Function hoist_invariants(const ir::Function& function) { return run_pass<InvariantHoister>(function); }

}  // namespace fragpu::compiler
