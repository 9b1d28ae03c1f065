#include "compiler/clc/lowering/unread.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "compiler/clc/lowering/words.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

using Stores = std::unordered_set<const ir::Instruction*>;

/// The bytes of its object that an access may touch.
ir::Range reach_of(const ir::Instruction& access) {
    const ir::Range offsets = access.operands[0]->range;
    const auto bytes = static_cast<std::int64_t>(Access::of(access).bytes);
    return {offsets.least, std::min<std::int64_t>(offsets.most, UINT32_MAX) + bytes - 1};
}

/// No two objects in local memory overlap, and none outlasts the launch.
Stores unread_stores_in(const Entry& entry) {
    std::vector<ir::Range> read(entry.objects.size(), {INT64_MAX, INT64_MIN});
    walk(entry.code.body, [&](const ir::Instruction& each) {
        if (each.op != ir::Op::memory_load && each.op != ir::Op::atomic) return;
        const ir::Range reach = reach_of(each);
        ir::Range& all = read[Access::of(each).object];
        all = {std::min(all.least, reach.least), std::max(all.most, reach.most)};
    });
    Stores unread;
    walk(entry.code.body, [&](const ir::Instruction& each) {
        if (each.op != ir::Op::memory_store || each.operands[2]->is_constant()) return;
        const std::size_t object = Access::of(each).object;
        const ir::Range reach = reach_of(each);
        const bool is_apart = reach.most < read[object].least || reach.least > read[object].most;
        if (is_apart && entry.objects[object].space == Space::local) unread.insert(&each);
    });
    return unread;
}

class UnreadClearer : public ir::Rewriter {
public:
    UnreadClearer(ir::Builder& builder, const Stores& unread) : Rewriter(builder), unread_(unread) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (!unread_.contains(&old)) return copy(old);
        return builder().add({.op = old.op,
                              .operands = {now(old.operands[0]), now(old.operands[1]), word(builder(), 0)},
                              .number = old.number});
    }

    const Stores& unread_;
};

}  // namespace

std::optional<ir::Function> without_unread_values(const Entry& entry) {
    const Stores unread = unread_stores_in(entry);
    if (unread.empty()) return std::nullopt;
    return ir::run_pass<UnreadClearer>(entry.code, unread);
}

}  // namespace fragpu::compiler::clc::lowering
