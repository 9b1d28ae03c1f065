#include "compiler/clc/groups/votes.hpp"

#include <cstddef>
#include <utility>

#include "compiler/clc/groups/stretches.hpp"
#include "compiler/clc/lowering/words.hpp"
#include "compiler/clc/uniformity.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::groups {
namespace {

using ir::Op;

class VoteTaker : public ir::Rewriter {
public:
    VoteTaker(ir::Builder& builder, const Entry& entry, std::size_t items)
        : Rewriter(builder), uniformity_(entry), ballot_{entry.objects.size() - 1}, items_(items) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == Op::loop) {
            const bool outer = std::exchange(loop_has_barrier_, contains(old.blocks[0], Op::barrier));
            copy(old);
            loop_has_barrier_ = outer;
            return nullptr;
        }
        if (old.op != Op::branch || uniformity_.of(&old) != Varies::by_item) return copy(old);
        if (!ir::contains({&old}, Op::barrier) && !(loop_has_barrier_ && may_leave(&old))) return copy(old);

        const ir::Value votes = count(now(old.operands[0]));
        const ir::Value is_none = builder().op(Op::equal, {votes, word(0)});
        const ir::Value is_all = builder().op(Op::equal, {votes, word(items_)});
        add_check(builder(), builder().either(is_none, is_all), {Fault::Kind::bounds});
        // Even in a group that has failed, no item passes a loop's test wrongly: indices may rest on it.
        const ir::Value outcome = ends_by_leaving(old.blocks[0]) ? builder().opposite(is_none) : is_all;
        ir::Block yes = rewritten(old.blocks[0]);
        builder().branch(outcome, std::move(yes), rewritten(old.blocks[1]));
        return nullptr;
    }

    /// Of the items for which it holds.
    ir::Value count(ir::Value condition) {
        const ir::Value start = word(0), is_sound = builder().boolean(true);
        const ir::Value vote = builder().select(condition, word(1), word(0));
        builder().add({Op::memory_store, ir::Type::none, {start, is_sound, word(0)}, ballot_.number()});
        builder().add({Op::barrier, ir::Type::none});
        builder().add({Op::atomic, ir::Type::u32, {start, is_sound, vote}, ballot_.number()});
        builder().add({Op::barrier, ir::Type::none});
        return builder().add({Op::memory_load, ir::Type::u32, {start, is_sound}, ballot_.number()});
    }

    ir::Value word(std::size_t value) { return lowering::word(builder(), value); }

    Uniformity uniformity_;
    Access ballot_;
    std::size_t items_;
    bool loop_has_barrier_ = false;  // The innermost.
};

}  // namespace

Entry with_votes(Entry entry, const GroupSizes& sizes) {
    entry.objects.push_back({.name = "votes", .space = Space::local, .bytes = 4});
    entry.code = ir::run_pass<VoteTaker>(entry.code, entry, sizes[0] * sizes[1] * sizes[2]);
    return entry;
}

}  // namespace fragpu::compiler::clc::groups
