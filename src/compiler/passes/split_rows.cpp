#include <algorithm>
#include <unordered_map>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// The cells that stand for each row, or none if it stays whole.
using Splits = std::unordered_map<const ir::Variable*, std::vector<ir::VariableRef>>;

bool is_of_row(const ir::Instruction& each) {
    return (each.op == ir::Op::load || each.op == ir::Op::store) && each.variable->length > 0;
}

class RowSplitter : public ir::Rewriter {
public:
    RowSplitter(ir::Builder& builder, Splits& splits) : Rewriter(builder), splits_(splits) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (!is_of_row(old) || splits_[old.variable.get()].empty()) return copy(old);
        ir::VariableRef& cell =
            splits_[old.variable.get()][static_cast<std::size_t>(old.operands.back()->number)];
        if (!cell) cell = ir::new_variable(old.variable->name, old.variable->type);
        if (old.op == ir::Op::load) return builder().load(cell);
        builder().store(cell, now(old.operands[0]));
        return nullptr;
    }

    Splits& splits_;
};

}  // namespace

std::optional<ir::Function> split_rows(const ir::Function& function) {
    Splits splits;
    walk(function.body, [&splits](const ir::Instruction& each) {
        if (!is_of_row(each)) return;
        auto& cells = splits.try_emplace(each.variable.get(), each.variable->length).first->second;
        if (!each.operands.back()->is_constant() || each.operands.back()->number >= cells.size())
            cells.clear();
    });
    if (std::ranges::all_of(splits, [](const auto& split) { return split.second.empty(); }))
        return std::nullopt;
    return run_pass<RowSplitter>(function, splits);
}

}  // namespace fragpu::compiler
