#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class StoreSpeller : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op != ir::Op::store || old.variable->length == 0 || old.operands[1]->is_constant())
            return copy(old);
        store_among(old, 0, static_cast<std::int64_t>(old.variable->length));
        return nullptr;
    }

    /// Branches halve the cells until few are left. Each of those is given the value or its own.
    void store_among(const ir::Instruction& store, std::int64_t first, std::int64_t end) {
        constexpr std::int64_t few = 8;
        const ir::Value index = now(store.operands[1]);
        if (end - first > few) {
            const std::int64_t middle = (first + end) / 2;
            const ir::Value is_low =
                builder().op(ir::Op::less, {index, builder().integer(index->type, middle)});
            ir::Block low = builder().capture([&] { store_among(store, first, middle); });
            ir::Block high = builder().capture([&] { store_among(store, middle, end); });
            return builder().branch(is_low, std::move(low), std::move(high));
        }
        for (std::int64_t at = first; at < end; ++at) {
            const ir::Value cell = builder().integer(index->type, at);
            const ir::Value is_meant = builder().op(ir::Op::equal, {index, cell});
            const ir::Value before = builder().load(store.variable, cell);
            builder().store(store.variable, builder().select(is_meant, now(store.operands[0]), before), cell);
        }
    }
};

}  // namespace

ir::Function spell_out_stores(const ir::Function& function) { return run_pass<StoreSpeller>(function); }

}  // namespace fragpu::compiler
