#include "compiler/clc/lowering/unread.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/clc/lowering/flows.hpp"
#include "compiler/clc/lowering/pointers.hpp"
#include "compiler/clc/lowering/words.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

using Stores = std::unordered_set<const ir::Instruction*>;

/// The bytes of its object that an access may touch.
ir::Range reach_of(const ir::Instruction& access) {
    const ir::Range offsets = access.operands[0]->range;
    const std::size_t bytes = Access::of(access).bytes;
    const auto width = static_cast<std::int64_t>(bytes == initial_word ? 4 : bytes);
    return {offsets.least, std::min<std::int64_t>(offsets.most, UINT32_MAX) + width - 1};
}

/// No two objects in these spaces overlap, and none outlasts the launch.
Stores unread_stores_in(const ir::Function& function, Space space, const Objects& objects) {
    ir::Block reads, stores;
    walk(function.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::native || open_space_of(each) != space) return;
        (each.op == ir::Op::memory_store ? stores : reads).push_back(&each);
    });
    if (stores.empty()) return {};

    Flows flows(function, objects);
    std::vector<ir::Range> read(objects.count(), {INT64_MAX, INT64_MIN});
    for (const ir::Instruction* each : reads) {
        const ir::Range reach = reach_of(*each);
        for (const std::size_t object : flows.of_object(each->operands.back(), space))
            read[object] = {std::min(read[object].least, reach.least),
                            std::max(read[object].most, reach.most)};
    }
    Stores unread;
    for (const ir::Instruction* each : stores) {
        const auto is_apart = [&read, reach = reach_of(*each)](std::size_t object) {
            return reach.most < read[object].least || reach.least > read[object].most;
        };
        if (!each->operands[2]->is_constant() &&
            std::ranges::all_of(flows.of_object(each->operands.back(), space), is_apart))
            unread.insert(each);
    }
    return unread;
}

class UnreadClearer : public ir::Rewriter {
public:
    UnreadClearer(ir::Builder& builder, const Stores& unread) : Rewriter(builder), unread_(unread) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (!unread_.contains(&old)) return copy(old);
        ir::Values operands = now(old.operands);
        operands[2] = word(builder(), 0);
        return builder().add({.op = old.op, .operands = std::move(operands), .number = old.number});
    }

    const Stores& unread_;
};

}  // namespace

ir::Function drop_unread_values(const ir::Function& function, Space space, const Objects& objects) {
    const Stores unread = unread_stores_in(function, space, objects);
    return unread.empty() ? function : drop_dead_code(ir::run_pass<UnreadClearer>(function, unread));
}

}  // namespace fragpu::compiler::clc::lowering
