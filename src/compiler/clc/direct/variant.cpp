#include "compiler/clc/direct/variant.hpp"

#include <algorithm>

namespace fragpu::compiler::clc::direct {

std::vector<Memory> Placement::memories(const Outline& outline) const {
    std::vector<Memory> all;
    for (std::size_t object = 0; object < places.size(); ++object) {
        const Place& place = places[object];
        if (!place.memory) continue;
        all.resize(std::max(all.size(), *place.memory + 1));
        all[*place.memory].usage.add(outline.objects[object]);
        all[*place.memory].shared_bytes = place.shared_bytes;
    }
    return all;
}

bool Placement::has_aliases(const Outline& outline) const {
    const std::vector<Memory> all = memories(outline);
    for (std::size_t object = 0; object < places.size(); ++object) {
        const std::optional<std::size_t>& memory = places[object].memory;
        if (memory && all[*memory].usage.is_written() && !outline.objects[object].is_written()) return true;
    }
    return false;
}

/// What a group loads from one address can differ through a race under another name. And where only some
/// items might come, each burns its own fuel, so they may leave even the same loop with different values.
Guards needed_guards(Guards guards, const Outline& outline, const Placement& placement) {
    if (!outline.has_barriers) return guards;
    const Varies differing = placement.has_aliases(outline) ? Varies::by_group : Varies::by_item;
    bool has_fuel = false;
    for (std::size_t at = 0; at < guards.size(); ++at)
        has_fuel |= guards[at] && outline.sites[at].code->op == ir::Op::loop;
    for (std::size_t at = 0; at < guards.size(); ++at) {
        const Site& site = outline.sites[at];
        if (site.code->op == ir::Op::branch && site.varies < differing &&
            (!has_fuel || site.reach < differing))
            guards[at] = false;
    }
    return guards;
}

bool Variant::has_record() const { return has_canary || std::ranges::find(guards, true) != guards.end(); }

}  // namespace fragpu::compiler::clc::direct
