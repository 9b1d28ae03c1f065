#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/reads.hpp"

namespace fragpu::compiler {
namespace {

class BoundsChecker : public ir::Rewriter {
public:
    BoundsChecker(ir::Builder& builder, std::span<const Parameter> parameters)
        : Rewriter(builder), parameters_(parameters) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == ir::Op::read && old.number == 0) {
            const std::size_t parameter = old.array_number();
            if (parameters_[parameter].edge == Edge::zero)
                add_check(builder(), is_inside(builder(), now(old.operands)),
                          {Fault::Kind::bounds, parameter});
        }
        return copy(old);
    }

    std::span<const Parameter> parameters_;
};

}  // namespace

ir::Function check_bounds(const ir::Function& function, std::span<const Parameter> parameters) {
    return run_pass<BoundsChecker>(function, parameters);
}

}  // namespace fragpu::compiler
