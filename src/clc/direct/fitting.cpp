#include "clc/direct/fitting.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "support/rounding.hpp"

namespace fragpu::clc::direct {

void place(const compiler::clc::Entry& entry, const Outline& outline, const Work& work, Placement& placement,
           std::vector<ArrayUse>& arrays) {
    placement.places.assign(work.objects.size(), {});
    arrays.clear();
    const auto is_needed = [&](std::size_t object) {
        return work.objects[object].count > 0 && outline.objects[object].is_used();
    };
    for (std::size_t object = 0; object < work.objects.size(); ++object) {
        const Bytes& bytes = work.objects[object];
        if (!is_needed(object) || bytes.array == nullptr) continue;
        const auto at = static_cast<std::size_t>(std::ranges::find(arrays, bytes.array, &ArrayUse::array) -
                                                 arrays.begin());
        if (at == arrays.size()) arrays.push_back({bytes.array});
        arrays[at].is_written |= outline.objects[object].is_written();
        placement.places[object] = {.memory = at, .is_shifted = bytes.first > 0};
    }
    std::size_t next = arrays.size();
    for (std::size_t object = 0; object < work.objects.size(); ++object) {
        if (is_needed(object) && entry.objects[object].space == compiler::clc::Space::local)
            placement.places[object] = {.memory = next++, .shared_bytes = work.objects[object].count};
    }
}

void narrow_writes(std::span<const std::optional<compiler::ir::Range>> written, const Work& work,
                   std::span<ArrayUse> arrays) {
    for (ArrayUse& use : arrays) {
        std::size_t first = SIZE_MAX, end = 0;
        for (std::size_t object = 0; object < written.size(); ++object) {
            const Bytes& bytes = work.objects[object];
            const std::optional<compiler::ir::Range>& range = written[object];
            if (bytes.array != use.array || !range) continue;
            const auto place_of = [&](std::int64_t offset) {
                return bytes.first +
                       static_cast<std::size_t>(std::min(offset, static_cast<std::int64_t>(bytes.count)));
            };
            first = std::min(first, place_of(range->least));
            end = std::max(end, place_of(range->most + 1));
        }
        use.first = std::min(first, end);
        use.count = end - use.first;
    }
}

/// A small launch has small groups, so that they spread over all of a GPU's cores.
GroupShape shape_for(const Sizes& global, const gl::StorageLimits& limits) {
    constexpr std::size_t least = 32, most = 256, cores = 128;
    std::size_t items = 1;
    for (const std::size_t count : global)
        items = std::min(items * std::min(count, most * cores), most * cores);
    std::size_t room =
        std::bit_floor(std::min(std::clamp(items / cores, least, most), limits.max_invocations));
    GroupShape shape{1, 1, 1};
    const auto grow = [&](std::size_t axis, std::size_t longest) {
        for (;
             room > 1 && shape[axis] < std::min({global[axis], longest, limits.max_group_size[axis] / 2 + 1});
             room /= 2)
            shape[axis] *= 2;
    };
    grow(0, least);
    grow(1, most);
    grow(0, most);
    grow(2, most);
    return shape;
}

Sizes groups_of(const Sizes& global, const GroupShape& shape) {
    return {divide_up(global[0], shape[0]), divide_up(global[1], shape[1]), divide_up(global[2], shape[2])};
}

std::optional<Declined> obstacle_to(const Variant& variant, const Outline& outline,
                                    const gl::StorageLimits& limits) {
    constexpr std::size_t quad = 16;
    std::size_t buffers = variant.has_record() ? 1 : 0, shared_bytes = 0;
    for (const compiler::clc::direct::Memory& memory : variant.placement.memories(outline)) {
        if (memory.usage.orders_signed && memory.usage.orders_unsigned)
            return Declined{"it takes signed and unsigned atomic extremes in one buffer"};
        buffers += memory.is_shared() ? 0 : 1;
        shared_bytes += round_up(memory.shared_bytes, quad);
    }
    if (buffers > limits.max_buffers)
        return Declined{"it uses more buffers than a compute shader can have here"};

    bool votes = false;
    for (std::size_t at = 0; at < outline.sites.size(); ++at)
        votes |= variant.guards[at] && outline.sites[at].code->op == compiler::ir::Op::branch;
    if (shared_bytes + (votes ? quad : 0) > limits.max_shared_bytes)
        return Declined{"it needs more local memory than a compute shader can have here"};

    const GroupShape& group = variant.group;
    bool fits = group[0] * group[1] * group[2] <= limits.max_invocations;
    for (std::size_t axis = 0; axis < group.size(); ++axis)
        fits &= group[axis] <= limits.max_group_size[axis];
    return fits ? std::nullopt
                : std::optional(Declined{"its groups are larger than a compute shader's can be here"});
}

}  // namespace fragpu::clc::direct
