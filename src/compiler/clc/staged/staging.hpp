// Takes local memory and barriers out of a kernel in which they only pass on values from global memory.
//
//     follower   sees each value as a term: a pure function of the ids, the turns of loops and memory
//     tiles      enumerates which item, in which turn, stores each cell, and which cells each read has
//     reader     says the stored term in the indices of the item that reads it
//     writer     puts those terms in the place of the reads
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::staged {

/// All that the staging of a kernel takes for granted about a launch.
struct Assumptions {
    /// The values of some of the entry's arguments, by their places.
    std::map<std::size_t, std::uint32_t> arguments{};

    /// For each of the entry's objects, the first that is in the same array.
    std::vector<std::size_t> arrays{};

    std::size_t group_size(std::size_t axis) const {
        return arguments.at(Entry::argument_of(Query::local_size, axis));
    }
};

struct Staging {
    Assumptions assumptions{};
    std::optional<Declined> declined{};

    /// It does what the entry does if its loads see the arrays as they were, but for the item's own stores.
    ir::Function code{};

    /// That is only so for a launch in which none of this one's checks and volatile loads fails. Those loads
    /// are the ones that `code` makes in other items, and so could not report.
    ir::Function premises{};
};

/// For an entry with no local memory and no barrier. That can still gain from having its results split.
std::optional<Declined> why_nothing_is_staged(const Entry& entry);

/// Why no launch of the entry can be staged or split, where one look shows that.
std::optional<Declined> obstacle_in(const Entry& entry);

/// It assumes the size of the group, and those other `arguments` that say which cells are touched.
Staging stage(const Entry& entry, std::span<const std::uint32_t> arguments, std::vector<std::size_t> arrays);

}  // namespace fragpu::compiler::clc::staged
