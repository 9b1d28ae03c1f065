#include "compiler/clc/general/reachable.hpp"

#include <algorithm>

namespace fragpu::compiler::clc::general {

using ir::Op;

Reachable::Reachable(const ir::Block& code, const Stops& stops, const Lifetimes& lifetimes,
                     std::optional<std::uint32_t> start)
    : stops_(stops), lifetimes_(lifetimes), start_(start) {
    if (start) {
        follow(code, *start == 0);
    } else {
        entries_ = entries_in(code) + 1;  // A remote read makes one, and ends the pass.
    }
}

std::size_t Reachable::most_entries() const {
    return !start_ || repeats_entries_ ? stops_.most_entries : std::min(entries_, stops_.most_entries);
}

bool Reachable::follow(const ir::Block& block, bool comes) {
    if (comes) entered_.insert(&block);
    for (const ir::Instruction* each : block) {
        comes = follow(*each, comes);
        if (comes) passed_.insert(each);
    }
    return comes;
}

bool Reachable::follow(const ir::Instruction& each, bool comes) {
    if (comes || is_start(each)) note(each);
    if (each.op == Op::loop) return follow_loop(each, comes || is_start(each));
    if (each.op == Op::branch) {
        const bool ends_first = follow(each.blocks[0], comes);
        return follow(each.blocks[1], comes) || ends_first;
    }
    if (each.op == Op::leave && comes) left_.insert(each.variable.get());
    return is_start(each) || (comes && each.op != Op::leave && !stops_.certain.contains(&each));
}

bool Reachable::follow_loop(const ir::Instruction& loop, bool comes) {
    const ir::Block& body = loop.blocks[0];
    const bool outer_repeats = repeats_;
    repeats_ = repeats_ ||
               std::ranges::none_of(body, [this](ir::Value each) { return stops_.certain.contains(each); });
    if (follow(body, comes) && !enters(body)) follow(body, true);
    repeats_ = outer_repeats;
    return left_.contains(loop.variable.get());
}

void Reachable::note(const ir::Instruction& each) {
    if (!noted_.insert(&each).second) return;
    if (each.op == Op::load) read_.insert(each.variable.get());
    if (each.op == Op::store || each.op == Op::clear) changed_.insert(each.variable.get());
    const auto& carriers = lifetimes_.carriers;
    if (const auto own = carriers.find(&each); own != carriers.end()) changed_.insert(own->second.get());
    for (const ir::Value operand : each.operands) {
        if (const auto carrier = carriers.find(operand); carrier != carriers.end())
            read_.insert(carrier->second.get());
    }
    const bool is_remote = each.op == Op::memory_load && stops_.certain.contains(&each);
    entries_ += is_remote ? 1 : own_entries(each);
    repeats_entries_ = repeats_entries_ || (repeats_ && own_entries(each) > 0);
}

}  // namespace fragpu::compiler::clc::general
