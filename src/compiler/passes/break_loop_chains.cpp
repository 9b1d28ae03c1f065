// llvmpipe counts the turns of all a shader's loops in one variable. LLVM works out that variable's value in
// each loop from its value in the loop before, and takes twice as long for each loop in the chain: a minute
// for sixteen. It gives up at a loop that has another inside it. So every few loops, one is put in a loop
// that runs once.
#include "compiler/analysis/cost.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class ChainBreaker : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        constexpr std::size_t longest_chain = 4;
        if (old.op == ir::Op::loop && loops_in(old.blocks[0]) > 0) {
            chain_ = 0;
            return copy(old);
        }
        const std::size_t loops = old.op == ir::Op::loop    ? 1
                                  : old.op == ir::Op::apply ? old.function->loops
                                                            : 0;
        chain_ += loops;
        if (loops == 0 || chain_ <= longest_chain) return copy(old);

        chain_ = loops;
        const ir::VariableRef label = ir::new_variable("once");
        const ir::VariableRef result =
            old.op == ir::Op::apply ? ir::new_variable("result", old.type) : nullptr;
        const ir::VariableRef turns = ir::new_variable("turns", ir::Type::i32);
        builder().store(turns, hidden_zero(builder()));
        builder().loop(label, builder().capture([&] {
            const ir::Value turn = builder().load(turns);
            builder().leave_if(builder().op(ir::Op::less, {builder().integer(0), turn}), label);
            const ir::Value value = copy(old);
            if (result) builder().store(result, value);
            builder().store(turns, builder().op(ir::Op::add, {turn, builder().integer(1)}));
        }));
        return result ? builder().load(result) : nullptr;
    }

    std::size_t chain_ = 0;
};

}  // namespace

ir::Function break_loop_chains(const ir::Function& function) { return run_pass<ChainBreaker>(function); }

}  // namespace fragpu::compiler
