#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class ComparisonHider : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        const ir::Value value = copy(old);
        if ((old.op != ir::Op::less && old.op != ir::Op::less_equal) || !is_real(old.operands[0]->type))
            return value;
        const ir::Value never = builder().op(ir::Op::less, {hidden_zero(builder()), builder().integer(0)});
        return builder().op(ir::Op::bit_xor, {value, never});
    }
};

}  // namespace

ir::Function hide_comparisons(const ir::Function& function) { return run_pass<ComparisonHider>(function); }

}  // namespace fragpu::compiler
