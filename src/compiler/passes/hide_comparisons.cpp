#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class ComparisonHider : public ir::Rewriter {
public:
    ComparisonHider(ir::Builder& builder, Comparisons which) : Rewriter(builder), which_(which) {}

private:
    bool is_at_risk(const ir::Instruction& value) const {
        if (value.op == ir::Op::equal) return which_.equalities && value.operands[0]->type == ir::Type::f32;
        return which_.orderings && (value.op == ir::Op::less || value.op == ir::Op::less_equal) &&
               is_real(value.operands[0]->type);
    }

    ir::Value rewrite(const ir::Instruction& old) override {
        const ir::Value value = copy(old);
        if (!is_at_risk(old)) return value;
        const ir::Value never = builder().op(ir::Op::less, {hidden_zero(builder()), builder().integer(0)});
        return builder().op(ir::Op::bit_xor, {value, never});
    }

    Comparisons which_;
};

}  // namespace

ir::Function hide_comparisons(const ir::Function& function, Comparisons which) {
    return run_pass<ComparisonHider>(function, which);
}

}  // namespace fragpu::compiler
