// llvmpipe clears a local array with a store for each cell, and LLVM orders each of those against up to a
// thousand others of the same array: ten seconds for 4,096 cells. Stores to different arrays need no order,
// so a long row becomes several pieces. Each access then goes to all of them, and means only one.
#include "compiler/passes/split_long_rows.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler {
namespace {

class RowCutter : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    static constexpr std::size_t longest_whole = 1024, piece_length = 512;

    ir::Value rewrite(const ir::Instruction& old) override {
        const bool is_access = old.op == ir::Op::load || old.op == ir::Op::store;
        if (!is_access || old.variable->length <= longest_whole || !old.variable->table.empty())
            return copy(old);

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
        for (std::size_t first = pieces.size() * piece_length; first < row->length; first += piece_length)
            pieces.push_back(
                ir::new_variable(row->name, row->type, std::min(piece_length, row->length - first)));
        return pieces;
    }

    std::unordered_map<ir::VariableRef, std::vector<ir::VariableRef>> pieces_;
};

}  // namespace

ir::Function split_long_rows(const ir::Function& function) { return run_pass<RowCutter>(function); }

}  // namespace fragpu::compiler
