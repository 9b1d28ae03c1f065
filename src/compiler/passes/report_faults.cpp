#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "compiler/analysis/counters.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// An element that has failed runs on, since its results no longer matter, but it leaves every loop that is
/// counted.
class FaultReporter : public ir::Rewriter {
public:
    FaultReporter(ir::Builder& builder, std::optional<std::uint32_t> max_turns, std::vector<Fault>& faults)
        : Rewriter(builder), max_turns_(max_turns), faults_(faults) {}

private:
    void begin() override {
        for (const ir::VariableRef& variable : {fault_, suspect_, turns_})
            builder().store(variable, number(0));
    }

    void end(ir::Values& results) override {
        for (const ir::VariableRef& variable : {fault_, suspect_})
            results.push_back(faults_.empty() ? number(0) : builder().load(variable));
    }

    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == ir::Op::check) {
            const ir::Value condition = now(old.operands[0]);
            if (!condition->is(1)) fail_unless(condition, site_of(fault_of(old)));
        } else if (old.op == ir::Op::turn) {
            if (max_turns_ || counted_.contains(old.variable.get()))
                count_turn(site_of({Fault::Kind::turns, 0, old.offset}));
        } else if (old.op == ir::Op::loop && is_counted(old)) {
            write_counted(old);
        } else {
            return copy(old);
        }
        return nullptr;
    }

    /// The library's loops have no turns, and are known to end.
    bool is_counted(const ir::Instruction& loop) const {
        const auto is_own_turn = [&](const ir::Instruction* each) {
            return each->op == ir::Op::turn && each->variable == loop.variable;
        };
        return std::ranges::any_of(loop.blocks[0], is_own_turn) && (max_turns_ || !counter_of(loop));
    }

    void write_counted(const ir::Instruction& loop) {
        counted_.insert(loop.variable.get());
        builder().loop(loop.variable, builder().capture([&] {
            builder().leave_if(builder().op(ir::Op::less, {limit(), builder().load(turns_)}), loop.variable);
            rewrite_all(loop.blocks[0]);
        }));
        counted_.erase(loop.variable.get());
    }

    /// The count stops one past the limit. A driver that cuts a loop leaves no trace of which it was, so a
    /// sample is kept of where the turns go.
    void count_turn(ir::Value site) {
        constexpr std::int64_t sample_mask = 1023;
        const ir::Value before = builder().op(ir::Op::minimum, {builder().load(turns_), limit()});
        const ir::Value turns = builder().op(ir::Op::add, {before, number(1)});
        builder().store(turns_, turns);
        fail_unless(builder().op(ir::Op::less_equal, {turns, limit()}), site);
        const ir::Value phase = builder().op(ir::Op::bit_and, {turns, number(sample_mask)});
        builder().store_if(builder().op(ir::Op::equal, {phase, number(0)}), suspect_, site);
    }

    void fail_unless(ir::Value condition, ir::Value site) {
        const ir::Value is_first = builder().op(ir::Op::equal, {builder().load(fault_), number(0)});
        builder().store_if(builder().both(is_first, builder().opposite(condition)), fault_, site);
    }

    ir::Value site_of(const Fault& fault) {
        const auto [site, is_new] =
            sites_.try_emplace({fault.kind, fault.parameter, fault.offset}, faults_.size() + 1);
        if (is_new) faults_.push_back(fault);
        return builder().constant(ir::Type::u32, site->second);
    }

    ir::Value number(std::int64_t value) { return builder().integer(ir::Type::u32, value); }
    ir::Value limit() { return number(std::min(max_turns_.value_or(default_max_turns), UINT32_MAX - 1)); }

    std::optional<std::uint32_t> max_turns_;
    std::vector<Fault>& faults_;
    std::map<std::tuple<Fault::Kind, std::size_t, std::size_t>, std::size_t> sites_;
    std::unordered_set<const ir::Variable*> counted_;
    ir::VariableRef fault_ = ir::new_variable("fault", ir::Type::u32);
    ir::VariableRef suspect_ = ir::new_variable("suspect", ir::Type::u32);
    ir::VariableRef turns_ = ir::new_variable("turns", ir::Type::u32);
};

}  // namespace

ir::Function report_faults(const ir::Function& function, std::optional<std::uint32_t> max_turns,
                           std::vector<Fault>& faults) {
    return run_pass<FaultReporter>(function, max_turns, faults);
}

}  // namespace fragpu::compiler
