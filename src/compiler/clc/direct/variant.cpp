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

bool Variant::has_record() const { return has_canary || std::ranges::find(guards, true) != guards.end(); }

}  // namespace fragpu::compiler::clc::direct
