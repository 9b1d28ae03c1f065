#include <algorithm>
#include <unordered_map>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// How a row is used, and what stands for it.
struct Row {
    bool has_computed_index = false;
    bool varies = false;  ///< Some cell does not always hold one constant.
    std::unordered_map<std::uint64_t, std::uint64_t> constants{};

    std::unordered_map<std::uint64_t, ir::VariableRef> cells{};
    ir::VariableRef table{};

    bool stays() const { return has_computed_index && varies; }
};

using Rows = std::unordered_map<const ir::Variable*, Row>;

bool is_of_row(const ir::Instruction& each) {
    const bool accesses = each.op == ir::Op::load || each.op == ir::Op::store || each.op == ir::Op::clear;
    return accesses && each.variable->length > 0 && each.variable->table.empty();
}

/// A row that is not cleared has every cell set where it is declared.
Rows rows_in(const ir::Function& function) {
    Rows rows;
    walk(function.body, [&rows](const ir::Instruction& each) {
        if (!is_of_row(each)) return;
        Row& row = rows[each.variable.get()];
        if (each.op == ir::Op::clear) {
            row.varies = true;
            return;
        }
        const ir::Value index = each.operands.back();
        const ir::Value value = each.operands.front();
        row.has_computed_index = row.has_computed_index || !index->is_constant();
        if (each.op == ir::Op::load || row.varies) return;
        row.varies = !index->is_constant() || !value->is_constant() ||
                     row.constants.try_emplace(index->number, value->number).first->second != value->number;
    });
    return rows;
}

class RowSimplifier : public ir::Rewriter {
public:
    RowSimplifier(ir::Builder& builder, const ir::Function& function, Rows& rows)
        : Rewriter(builder), rows_(rows) {
        walk(function.body, [this](const ir::Instruction& each) {
            if (is_of_row(each) && each.op == ir::Op::load && !rows_[each.variable.get()].has_computed_index)
                add_cell(each);
        });
    }

private:
    void add_cell(const ir::Instruction& load) {
        ir::VariableRef& cell = rows_[load.variable.get()].cells[load.operands[0]->number];
        if (cell) return;
        cell = ir::new_variable(load.variable->name, load.variable->type);
        cells_in_order_[load.variable.get()].push_back(cell);
    }

    ir::Value rewrite(const ir::Instruction& old) override {
        if (!is_of_row(old) || rows_[old.variable.get()].stays()) return copy(old);
        Row& row = rows_[old.variable.get()];
        if (row.has_computed_index)
            return old.op == ir::Op::load ? builder().load(table_of(*old.variable, row), now(old.operands[0]))
                                          : nullptr;
        if (old.op == ir::Op::clear) {
            for (const ir::VariableRef& cell : cells_in_order_[old.variable.get()])
                builder().store(cell, builder().zero(cell->type));
            return nullptr;
        }
        const ir::VariableRef& cell = row.cells[old.operands.back()->number];  // None if it is never read.
        if (old.op == ir::Op::load) return builder().load(cell);
        if (cell) builder().store(cell, now(old.operands[0]));
        return nullptr;
    }

    static const ir::VariableRef& table_of(const ir::Variable& variable, Row& row) {
        if (row.table) return row.table;
        row.table = ir::new_variable(variable.name, variable.type, variable.length);
        for (std::uint64_t at = 0; at < variable.length; ++at) row.table->table.push_back(row.constants[at]);
        return row.table;
    }

    Rows& rows_;
    std::unordered_map<const ir::Variable*, std::vector<ir::VariableRef>> cells_in_order_;
};

}  // namespace

std::optional<ir::Function> simplify_rows(const ir::Function& function) {
    Rows rows = rows_in(function);
    if (std::ranges::all_of(rows, [](const auto& row) { return row.second.stays(); })) return std::nullopt;
    return run_pass<RowSimplifier>(function, function, rows);
}

}  // namespace fragpu::compiler
