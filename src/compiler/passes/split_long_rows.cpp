// llvmpipe clears a local array with a store for each cell, and LLVM orders each of those against up to a
// thousand others of the same array: ten seconds for 4,096 cells. Stores to different arrays need no order,
// so a long row becomes several pieces. Each access then goes to all of them, and means only one.
#include "compiler/passes/split_long_rows.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

bool accesses_long_row(const ir::Instruction& each) {
    return (each.op == ir::Op::load || each.op == ir::Op::store) && each.variable->table.empty() &&
           piece_length(each.variable->length) < each.variable->length;
}

class RowCutter : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (!accesses_long_row(old)) return copy(old);

        ir::Value index = now(old.operands.back());
        ir::Value loaded = nullptr;
        for (const ir::VariableRef& piece : pieces_of(old.variable)) {
            const ir::Value length = builder().integer(static_cast<std::int64_t>(piece->length));
            const ir::Value is_meant = builder().inside(index, length);
            if (old.op == ir::Op::store) {
                builder().store_if(is_meant, piece, now(old.operands[0]), index);
            } else {
                const ir::Value own =
                    builder().load(piece, builder().select(is_meant, index, builder().integer(0)));
                loaded = loaded == nullptr ? own : builder().select(is_meant, own, loaded);
            }
            index = builder().op(ir::Op::subtract, {index, length});
        }
        return loaded;
    }

    const std::vector<ir::VariableRef>& pieces_of(const ir::VariableRef& row) {
        std::vector<ir::VariableRef>& pieces = pieces_[row];
        const std::size_t length = piece_length(row->length);
        for (std::size_t first = pieces.size() * length; first < row->length; first += length)
            pieces.push_back(ir::new_variable(row->name, row->type, std::min(length, row->length - first)));
        return pieces;
    }

    std::unordered_map<ir::VariableRef, std::vector<ir::VariableRef>> pieces_;
};

}  // namespace

ir::Function split_long_rows(const ir::Function& function) {
    bool has_long_row = false;
    walk(function.body, [&](const ir::Instruction& each) { has_long_row |= accesses_long_row(each); });
    return has_long_row ? drop_dead_code(run_pass<RowCutter>(function)) : function;
}

}  // namespace fragpu::compiler
