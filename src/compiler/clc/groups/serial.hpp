// Makes of a kernel one whose work-item does the work of a whole group.
//
//     the group's sizes become constants                                      serial.cpp
//     each use of a variable for another purpose gets a variable of its own   webs.hpp
//     the items vote on each test that a barrier depends on                   votes.hpp
//     the code is cut into what a group does once, and stretches              stretches.hpp
//     each stretch becomes a loop over the items that its guard lets through  item_loops.hpp, guards.hpp
//     local memory and tallies become rows, and atomics plain updates         local_rows.hpp, tallies.hpp
//
// Every item's accesses keep their order, so the items could have come to the same result in parallel.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::groups {

using GroupSizes = std::array<std::size_t, 3>;

/// All that the new kernel knows of a launch.
struct GroupShape {
    GroupSizes sizes{};

    /// For each of the entry's objects, how much of it a group has to itself: all of local memory, a copy of
    /// the whole words at a tally's start, and nothing of the others.
    std::vector<std::size_t> own_bytes{};

    bool operator==(const GroupShape&) const = default;
};

struct Serial {
    /// It takes the arguments of the user's launch, and runs in groups of one with no offset. Its checks name
    /// no fault, and are only for an alarm. Its `private_bytes` count local memory. In place of a tally it
    /// takes room for the copies of all the groups, and stores its own there.
    Entry entry;

    /// The same while local memory is still that, for effort_of().
    Entry with_local_memory;
};

/// Throws Declined if no launch of the kernel could be run so.
void require_serialisable(const Entry& entry);

/// For a kernel that has passed that test. Throws Declined.
Serial serialised(const Entry& entry, const GroupShape& shape);

}  // namespace fragpu::compiler::clc::groups
