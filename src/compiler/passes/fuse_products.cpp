#include <unordered_map>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// A product that has another use is left alone, so that all its uses see one value.
class ProductFuser : public ir::Rewriter {
public:
    ProductFuser(ir::Builder& builder, const ir::Function& function) : Rewriter(builder) {
        walk(function.body, [this](const ir::Instruction& each) {
            const bool is_sum = each.op == ir::Op::add || each.op == ir::Op::subtract;
            const bool joins_products = is_sum && each.operands[0]->op == ir::Op::multiply &&
                                        each.operands[1]->op == ir::Op::multiply;
            for (const ir::Value operand : each.operands) uses_[operand] += is_sum && !joins_products ? 0 : 1;
        });
        for (const ir::Value result : function.results) uses_[result] += 1;
    }

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if ((old.op != ir::Op::add && old.op != ir::Op::subtract) || !is_real(old.type)) return copy(old);
        const bool joins_products =
            old.operands[0]->op == ir::Op::multiply && old.operands[1]->op == ir::Op::multiply;
        for (const std::size_t side : {1U, 0U}) {
            const ir::Value product = old.operands[side];
            if (product->op != ir::Op::multiply || uses_[product] > (joins_products ? 1 : 0)) continue;
            ir::Values terms = now({product->operands[0], product->operands[1], old.operands[1 - side]});
            ir::Value& subtracted = terms[side == 1 ? 0 : 2];
            if (old.op == ir::Op::subtract) subtracted = builder().op(ir::Op::negate, {subtracted});
            return builder().op(ir::Op::fma, std::move(terms));
        }
        return copy(old);
    }

    std::unordered_map<ir::Value, int> uses_;  // That need the product itself.
};

}  // namespace

ir::Function fuse_products(const ir::Function& function) {
    return drop_dead_code(run_pass<ProductFuser>(function, function));
}

}  // namespace fragpu::compiler
