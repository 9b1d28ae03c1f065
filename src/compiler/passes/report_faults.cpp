#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "compiler/analysis/counters.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// An element that has failed runs on, since its results no longer matter. Once its turns are spent, it
/// leaves every loop that is counted.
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
            // A second operand says more of the fault, in bits above those of the site.
            const ir::Value detail = old.operands.size() > 1 ? now(old.operands[1]) : number(0);
            if (!condition->is(1))
                fail_unless(condition, builder().op(ir::Op::add, {detail, site_of(fault_of(old))}));
        } else if (old.op == ir::Op::turn) {
            if (max_turns_ || counted_.contains(old.variable.get())) count_turn(old);
        } else if (old.op == ir::Op::loop && is_counted(old)) {
            write_counted(old);
        } else {
            return copy(old);
        }
        return nullptr;
    }

    /// The library's loops have no turns, and are known to end.
    bool is_counted(const ir::Instruction& loop) const {
        return own_turn(loop) != nullptr && (max_turns_ || !counter_of(loop));
    }

    static const ir::Instruction* own_turn(const ir::Instruction& loop) {
        const auto found = std::ranges::find_if(loop.blocks[0], [&](const ir::Instruction* each) {
            return each->op == ir::Op::turn && each->variable == loop.variable;
        });
        return found != loop.blocks[0].end() ? *found : nullptr;
    }

    void write_counted(const ir::Instruction& loop) {
        counted_[loop.variable.get()] = own_turn(loop);
        copy(loop);
        counted_.erase(loop.variable.get());
    }

    /// The count stops at the limit. A turn of a loop that was unrolled has no loop to leave. A driver that
    /// cuts a loop leaves no trace of which it was, so a sample is kept of where the turns go.
    void count_turn(const ir::Instruction& turn) {
        constexpr std::int64_t sample_mask = 1023;
        const ir::Value site = site_of({Fault::Kind::turns, 0, turn.offset});
        const ir::Value before = builder().load(turns_);
        const ir::Value has_room = builder().op(ir::Op::less, {before, limit()});
        ir::Value turns = builder().op(ir::Op::add, {before, number(1)});
        if (const auto loop = counted_.find(turn.variable.get());
            loop != counted_.end() && loop->second == &turn) {
            const ir::Value is_spent = builder().opposite(has_room);
            builder().branch(is_spent, builder().capture([&] {
                fail_unless(builder().boolean(false), site);
                builder().leave(turn.variable);
            }));
        } else {
            fail_unless(has_room, site);
            turns = builder().op(ir::Op::minimum, {turns, limit()});
        }
        builder().store(turns_, turns);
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
    std::unordered_map<const ir::Variable*, const ir::Instruction*>
        counted_;  // The open loops, with their turns.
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
