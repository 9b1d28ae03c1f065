#include "compiler/clc/inverted/fuel.hpp"

#include <optional>
#include <utility>

#include "compiler/analysis/counters.hpp"
#include "compiler/clc/lowering/costs.hpp"
#include "compiler/fault.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

using ir::Op;

class Refueller : public ir::Rewriter {
public:
    Refueller(ir::Builder& builder, const std::unordered_set<const ir::Variable*>& labels, std::uint32_t fuel)
        : Rewriter(builder), labels_(labels), first_fuel_(fuel) {}

private:
    void begin() override { builder().store(fuel_, word(first_fuel_)); }
    void end(ir::Values& /*results*/) override { add_check(builder(), has_fuel(), {}); }

    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op != Op::loop) return copy(old);
        if (labels_.contains(old.variable.get())) {
            may_be_spent_ = true;
            const std::optional<Counter> counter = counter_of(old);
            if (!counter || !counter->is_only_exit || counter->offset != 0) return write_counted(old);
            pay_in_advance(*counter);
        }
        // What bounds a loop may rest on the end of an earlier one.
        const ir::Value runs = may_be_spent_ ? has_fuel() : builder().boolean(true);
        builder().branch(runs, builder().capture([&] { copy(old); }));
        return nullptr;
    }

    ir::Value write_counted(const ir::Instruction& loop) {
        builder().loop(loop.variable, builder().capture([&] {
            const ir::Value left = builder().load(fuel_);
            builder().leave_if(builder().op(Op::equal, {left, word(0)}), loop.variable);
            builder().store(fuel_, builder().op(Op::subtract, {left, word(1)}));
            rewrite_all(loop.blocks[0]);
        }));
        return nullptr;
    }

    /// The loop then keeps its one test, so a schedule can unroll it as it would any other.
    void pay_in_advance(const Counter& counter) {
        const bool rises = counter.step.least > 0;
        ir::Values ends = {now(counter.bound), builder().load(counter.load->variable)};
        if (!rises) std::swap(ends[0], ends[1]);
        const ir::Value distance =
            builder().select(builder().op(Op::less, ends), word(0),
                             builder().convert(ir::Type::u32, builder().op(Op::subtract, ends)));
        const ir::Value turns =
            builder().op(Op::divide, {distance, word(rises ? counter.step.least : -counter.step.most)});
        const ir::Value left = builder().load(fuel_);
        const ir::Value rest =
            builder().op(Op::subtract, {builder().op(Op::subtract, {left, turns}), word(1)});
        builder().store(fuel_, builder().select(builder().op(Op::less, {turns, left}), rest, word(0)));
    }

    ir::Value has_fuel() { return builder().op(Op::less, {word(0), builder().load(fuel_)}); }
    ir::Value word(std::int64_t value) { return builder().integer(ir::Type::u32, value); }

    const std::unordered_set<const ir::Variable*>& labels_;
    std::uint32_t first_fuel_;
    ir::VariableRef fuel_ = ir::new_variable("fuel", ir::Type::u32);
    bool may_be_spent_ = false;
};

}  // namespace

/// A counter can be found once values have been propagated, and its bound is at hand once it is hoisted.
ir::Function with_fuel(const ir::Function& code, const std::unordered_set<const ir::Variable*>& labels,
                       std::uint32_t fuel) {
    return ir::run_pass<Refueller>(hoist_invariants(propagate(code, flattening)), labels, fuel);
}

}  // namespace fragpu::compiler::clc::inverted
