#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

bool is_real_sum(const ir::Instruction& value) {
    return (value.op == ir::Op::add || value.op == ir::Op::subtract) && is_real(value.type);
}

/// A product is fused with all its uses or with none, so that they see one value. A sum takes one product.
std::unordered_set<ir::Value> products_to_fuse(const ir::Function& function) {
    std::unordered_set<ir::Value> needed(function.results.begin(), function.results.end());
    std::unordered_map<ir::Value, ir::Values> partners;  // The other operand of each of its sums.
    ir::Values products;
    walk(function.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::multiply) products.push_back(&each);
        if (!is_real_sum(each)) return needed.insert(each.operands.begin(), each.operands.end());
        partners[each.operands[0]].push_back(each.operands[1]);
        partners[each.operands[1]].push_back(each.operands[0]);
    });
    std::reverse(products.begin(), products.end());  // The later would be waited for.
    std::unordered_set<ir::Value> fused;
    for (const ir::Value product : products) {
        const auto is_rival = [&](ir::Value partner) {
            return partner == product || fused.contains(partner);
        };
        if (!needed.contains(product) && std::ranges::none_of(partners[product], is_rival))
            fused.insert(product);
    }
    return fused;
}

class ProductFuser : public ir::Rewriter {
public:
    ProductFuser(ir::Builder& builder, const ir::Function& function)
        : Rewriter(builder), fused_(products_to_fuse(function)) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (!is_real_sum(old)) return copy(old);
        for (const std::size_t side : {1U, 0U}) {
            const ir::Value product = old.operands[side];
            if (!fused_.contains(product)) continue;
            ir::Values terms = now({product->operands[0], product->operands[1], old.operands[1 - side]});
            ir::Value& subtracted = terms[side == 1 ? 0 : 2];
            if (old.op == ir::Op::subtract) subtracted = builder().op(ir::Op::negate, {subtracted});
            return builder().op(ir::Op::fma, std::move(terms));
        }
        return copy(old);
    }

    std::unordered_set<ir::Value> fused_;
};

}  // namespace

ir::Function fuse_products(const ir::Function& function) {
    return drop_dead_code(run_pass<ProductFuser>(function, function));
}

}  // namespace fragpu::compiler
