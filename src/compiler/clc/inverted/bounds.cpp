#include "compiler/clc/inverted/bounds.hpp"

#include <algorithm>
#include <unordered_set>

#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

/// Those of the body's own instructions that its tests are worked out from.
std::unordered_set<ir::Value> tested_in(const ir::Block& body) {
    std::unordered_set<ir::Value> tested;
    std::for_each(body.rbegin(), body.rend(), [&](ir::Value each) {
        const bool is_test =
            each->op == ir::Op::branch && std::ranges::any_of(each->blocks, ir::ends_by_leaving);
        if (is_test || tested.contains(each)) tested.insert(each->operands.begin(), each->operands.end());
    });
    return tested;
}

class BoundMover : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (moved_.contains(&old)) return now(&old);
        if (old.op == ir::Op::loop) move_from(old.blocks[0]);
        return copy(old);
    }

    void move_from(const ir::Block& body) {
        std::unordered_set<const ir::Variable*> stored;
        walk(body, [&](const ir::Instruction& each) {
            if (each.op == ir::Op::store) stored.insert(each.variable.get());
        });
        const std::unordered_set<ir::Value> tested = tested_in(body);
        std::unordered_set<ir::Value> staying;
        for (const ir::Value each : body) {
            const bool can_move = each->op == ir::Op::load
                                      ? each->variable->length == 0 && !stored.contains(each->variable.get())
                                      : is_pure(each->op) && each->op != ir::Op::apply;
            if (can_move && tested.contains(each) &&
                std::ranges::none_of(each->operands,
                                     [&](ir::Value operand) { return staying.contains(operand); })) {
                visit(*each);
                moved_.insert(each);
            } else {
                staying.insert(each);
            }
        }
    }

    std::unordered_set<ir::Value> moved_;
};

}  // namespace

ir::Function with_bounds_before_loops(const ir::Function& code) { return ir::run_pass<BoundMover>(code); }

}  // namespace fragpu::compiler::clc::inverted
