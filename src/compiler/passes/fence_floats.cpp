#include <algorithm>
#include <cmath>

#include "compiler/ir/evaluate.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

bool is_sum(ir::Op op) { return op == ir::Op::add || op == ir::Op::subtract; }
bool is_product(ir::Op op) { return op == ir::Op::multiply || op == ir::Op::divide; }

/// Past the operations that a driver can move, or find to be needless.
ir::Value beneath(ir::Value real) {
    using ir::Op;
    while (real->op == Op::negate || real->op == Op::absolute || real->op == Op::floor ||
           real->op == Op::trunc)
        real = real->operands[0];
    return real;
}

/// `int(float(k))` is not always k.
bool may_be_converted(ir::Value real) {
    const ir::Op op = beneath(real)->op;
    return op == ir::Op::convert || op == ir::Op::load || op == ir::Op::select;
}

/// A fence costs an operation, so only those operands get one that algebra could do something with.
class FloatFencer : public ir::Rewriter {
public:
    FloatFencer(ir::Builder& builder, bool may_fuse) : Rewriter(builder), may_fuse_(may_fuse) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == ir::Op::convert && is_real(old.operands[0]->type) && may_be_converted(old.operands[0]))
            return builder().convert(old.type, builder().op(ir::Op::keep, {now(old.operands[0])}));
        if (!(is_sum(old.op) || is_product(old.op) || is_comparison(old.op)) ||
            !is_real(old.operands[0]->type))
            return copy(old);
        ir::Values operands = now(old.operands);
        for (std::size_t side = 0; side < 2; ++side) {
            if (operands[side]->op != ir::Op::keep && is_at_risk(old.op, operands[side], operands[1 - side]))
                operands[side] = builder().op(ir::Op::keep, {operands[side]});
        }
        // The driver may find that both sides are the same, so their fences must differ.
        const bool cancels = old.op == ir::Op::subtract || old.op == ir::Op::divide;
        if (cancels && operands[0]->op == ir::Op::keep && operands[1]->op == ir::Op::keep)
            operands[1] = builder().op(ir::Op::keep, {operands[1]});
        return builder().op(old.op, std::move(operands));
    }

    bool is_at_risk(ir::Op op, ir::Value operand, ir::Value other) const {
        operand = beneath(operand);
        other = beneath(other);
        if (operand->is_constant()) {  // x * 0 is not always 0.
            const double value = ir::real_value(operand->type, operand->number);
            return !std::isfinite(value) || (value == 0 && !is_comparison(op));
        }
        // A comparison with a choice would become a minimum, which drops a NaN; and `x <= x + 1.0` true.
        if (is_comparison(op)) return other->op != ir::Op::keep || is_sum(operand->op);
        if (operand == other) return op != ir::Op::multiply;
        if (operand->op == ir::Op::load || operand->op == ir::Op::select)
            return is_sum(op) || other->is_constant();
        if (is_product(op)) {  // NVIDIA (580) makes `a * b + b` of `(a + 1.0) * b`.
            const bool has_constant =
                other->is_constant() || std::ranges::any_of(operand->operands, &ir::Instruction::is_constant);
            return is_product(operand->op) || (is_sum(operand->op) && has_constant);
        }
        if (!is_product(operand->op)) return is_sum(operand->op);
        const auto is_common_factor = [other](ir::Value factor) {
            return factor == other ||
                   (is_product(other->op) && std::ranges::count(other->operands, factor) > 0);
        };
        return !may_fuse_ || std::ranges::any_of(operand->operands, is_common_factor);
    }

    bool may_fuse_;
};

}  // namespace

ir::Function fence_floats(const ir::Function& function, bool may_fuse) {
    return run_pass<FloatFencer>(function, may_fuse);
}

}  // namespace fragpu::compiler
