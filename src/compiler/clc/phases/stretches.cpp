#include "compiler/clc/phases/stretches.hpp"

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::phases {
namespace {

/// A loop ends a stretch too, since each pass of the next might run it again.
std::vector<Stretch> cut_at_barriers(Stretch::Code code) {
    std::vector<Stretch> stretches;
    std::size_t first = 0, rest = 0;
    bool must_end = false;
    for (std::size_t at = 0; at <= code.size(); ++at) {
        if (at < code.size() && code[at]->op != ir::Op::barrier) {
            for (const ir::Op op : {ir::Op::memory_store, ir::Op::atomic, ir::Op::loop})
                must_end = must_end || contains({code[at]}, op);
            continue;
        }
        if (must_end || (at == code.size() && first < at)) {
            stretches.push_back({code.subspan(first, rest - first), code.subspan(rest, at - rest)});
            first = at + 1;
            must_end = false;
        }
        rest = at + 1;
    }
    return stretches;
}

void note_use(Stretches& stretches, ir::Value value, std::size_t stretch) {
    if (stretches.formulas.contains(value)) return;
    const auto home = stretches.homes.find(value);
    if (home == stretches.homes.end() || home->second == stretch) return;
    if (value->op == ir::Op::bitcast) return note_use(stretches, value->operands[0], stretch);
    if (stretches.slots.try_emplace(value, stretches.slots.size()).second)
        stretches.all[home->second].saved.push_back(value);
}

}  // namespace

Stretches::Stretches(const ir::Function& course) : all(cut_at_barriers(course.body)) {
    std::unordered_map<const ir::Variable*, std::size_t> homes_of_rows;
    for (std::size_t at = 0; at < all.size(); ++at) {
        const ir::Block code(all[at].early.begin(), all[at].rest.end());
        for (const ir::Value each : code) homes[each] = at;
        walk(code, [&](const ir::Instruction& each) {
            for (const ir::Value operand : each.operands) note_use(*this, operand, at);
            const bool is_of_row = each.variable && each.variable->length > 0 && each.variable->table.empty();
            if (is_of_row && homes_of_rows.try_emplace(each.variable.get(), at).first->second != at)
                throw Declined{"a private array is used on both sides of a barrier", each.offset};
        });
    }
}

}  // namespace fragpu::compiler::clc::phases
