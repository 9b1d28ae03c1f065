#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// The driver makes negations of its own, as of a bool that becomes a number, so every integer is hidden.
class NegationHider : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op != ir::Op::convert || old.type != ir::Type::f64 || !is_integer(old.operands[0]->type))
            return copy(old);
        const ir::Value whole = now(old.operands[0]);
        const ir::Value zero = builder().convert(whole->type, hidden_zero(builder()));
        return builder().convert(old.type, builder().op(ir::Op::bit_xor, {whole, zero}));
    }
};

}  // namespace

ir::Function hide_negations(const ir::Function& function) { return run_pass<NegationHider>(function); }

}  // namespace fragpu::compiler
