#include <algorithm>
#include <unordered_set>

#include "compiler/ir/evaluate.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class ZeroHider : public ir::Rewriter {
public:
    ZeroHider(ir::Builder& builder, const ir::Function& function)
        : Rewriter(builder), exposed_(function.results.begin(), function.results.end()) {
        walk(function.body, [this](const ir::Instruction& each) {
            if (is_foreseeable(each)) foreseeable_.insert(&each);
            const bool accumulates =
                (each.op == ir::Op::add || each.op == ir::Op::subtract) && !is_known(each.operands[0]);
            exposed_.insert(each.operands.begin(), each.operands.end() - (accumulates ? 1 : 0));
        });
    }

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (starts_a_real(old)) {
            builder().store(old.variable, hidden(now(old.operands[0])));
            return nullptr;
        }
        if (old.op == ir::Op::select) return choice(old);
        if (is_real(old.type) && (old.op == ir::Op::add || old.op == ir::Op::subtract)) return sum(old);
        if (!may_multiply(old) && !is_comparison(old.op)) return copy(old);
        ir::Instruction made = old;
        for (ir::Value& operand : made.operands) operand = without_zero(operand);
        return builder().add(std::move(made));
    }

    /// The driver may decide the condition, so a zero on either side is hidden, unless it is only added to
    /// something that the driver cannot know.
    /// Mesa 22.3 makes `-float(c)` of `c ? -1.0 : 0.0`, whose zero is then negative. It does so for integers
    /// with those bits too. Test: Drivers.AChosenZeroIsPositive.
    ir::Value choice(const ir::Instruction& old) {
        constexpr std::uint32_t minus_one = 0xBF800000;
        ir::Values operands = old.operands;
        for (ir::Value& side : operands) {
            side = exposed_.contains(&old) ? without_zero(side) : now(side);
            if (!side->is_constant()) continue;
            if (is_real(side->type) && ir::real_value(side->type, side->number) == -1) side = hidden(side);
            if (is_integer(side->type) && static_cast<std::uint32_t>(side->number) == minus_one)
                side =
                    builder().op(ir::Op::add, {side, builder().convert(side->type, hidden_zero(builder()))});
        }
        return builder().op(old.op, std::move(operands));
    }

    /// Mesa 22.3 makes `x` of `x + 0.0` and `-x` of `0.0 - x`, though neither can be a negative zero.
    /// Test: Drivers.ASumWithZeroIsNeverANegativeZero.
    ir::Value sum(const ir::Instruction& old) {
        ir::Values operands = old.operands;
        for (ir::Value& side : operands) side = side->is_constant() ? without_zero(side) : now(side);
        return builder().op(old.op, std::move(operands));
    }

    static bool may_multiply(const ir::Instruction& value) {
        return is_real(value.type) && (value.op == ir::Op::multiply || value.op == ir::Op::divide ||
                                       value.op == ir::Op::fma || value.op == ir::Op::apply);
    }

    ir::Value without_zero(ir::Value old) { return may_be_zero(old) ? hidden(now(old)) : now(old); }

    bool may_be_zero(ir::Value value) const {
        if (!is_real(value->type)) return false;
        return value->is_constant() ? ir::real_value(value->type, value->number) == 0
                                    : foreseeable_.contains(value);
    }

    /// Hiding the value that a variable starts with costs less than hiding each load of it in a loop.
    bool starts_a_real(const ir::Instruction& store) const {
        return store.op == ir::Op::store && store.variable->length == 0 && is_real(store.variable->type) &&
               is_known(store.operands[0]);
    }

    bool is_known(ir::Value value) const { return value->is_constant() || foreseeable_.contains(value); }

    /// Whether it may become a constant when the driver unrolls a loop or decides a condition, as `float(k)`,
    /// `weights[k]` and `float(is_on)` do. Any integer may, as `k ^ k` does.
    bool is_foreseeable(const ir::Instruction& value) const {
        if (value.op == ir::Op::convert || value.op == ir::Op::bitcast)
            return !is_real(value.operands[0]->type) || is_known(value.operands[0]);
        if (value.op == ir::Op::load) return !is_real(value.type) || value.variable->length > 0;
        if (value.op == ir::Op::select) return is_known(value.operands[1]) && is_known(value.operands[2]);
        return is_pure(value.op) && !value.operands.empty() &&
               std::ranges::all_of(value.operands, [this](ir::Value operand) { return is_known(operand); });
    }

    ir::Value hidden(ir::Value value) {
        return builder().add({.op = ir::Op::keep, .type = value->type, .operands = {value}, .number = 1});
    }

    std::unordered_set<ir::Value> foreseeable_, exposed_;
};

}  // namespace

ir::Function hide_zeros(const ir::Function& function) { return run_pass<ZeroHider>(function, function); }

}  // namespace fragpu::compiler
