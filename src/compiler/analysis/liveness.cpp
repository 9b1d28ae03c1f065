#include "compiler/analysis/liveness.hpp"

#include <utility>

namespace fragpu::compiler {
namespace {

using LiveCells = Liveness::Cells;

/// What is live before the block, given what is after it and after the innermost loop. It fills in `found`,
/// if any.
LiveCells live_before(const ir::Block& block, LiveCells live, const LiveCells& past_loop, Liveness* found) {
    for (std::size_t at = block.size(); at-- > 0;) {
        const ir::Instruction& each = *block[at];
        if (each.op == ir::Op::load) live.insert(each.variable.get());
        if (each.op == ir::Op::store && each.variable->length == 0) live.erase(each.variable.get());
        if (each.op == ir::Op::leave) live = past_loop;
        if (each.blocks.empty()) continue;

        const LiveCells after = std::move(live);
        if (found != nullptr) found->across[&each] = after;
        if (each.op == ir::Op::loop) {
            // A later turn can only need what the first could, so one pass over the body finds all that the
            // loop needs.
            live = live_before(each.blocks[0], {}, after, nullptr);
            if (found != nullptr) live_before(each.blocks[0], live, after, found);
        } else {
            live = live_before(each.blocks[1], after, past_loop, found);
            if (found != nullptr) found->across[&each].insert(live.begin(), live.end());
            live.merge(live_before(each.blocks[0], after, past_loop, found));
        }
    }
    return live;
}

}  // namespace

Liveness liveness_in(const ir::Function& function) {
    Liveness found;
    found.at_start = live_before(function.body, {}, {}, &found);
    return found;
}

std::vector<ir::VariableRef> variables_stored_in(const ir::Block& block) {
    std::vector<ir::VariableRef> variables;
    Liveness::Cells seen;
    walk(block, [&](const ir::Instruction& each) {
        if ((each.op == ir::Op::store || each.op == ir::Op::clear) && seen.insert(each.variable.get()).second)
            variables.push_back(each.variable);
    });
    return variables;
}

std::vector<ir::VariableRef> cells_stored_in(const ir::Block& block) {
    std::vector<ir::VariableRef> cells = variables_stored_in(block);
    std::erase_if(cells, [](const ir::VariableRef& each) { return each->length > 0; });
    return cells;
}

}  // namespace fragpu::compiler
