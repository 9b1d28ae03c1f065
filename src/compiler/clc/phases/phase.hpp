// Makes a kernel with barriers into several that have none, and no local memory.
//
//     course_of(entry, ...)     -> Course     for a batch of groups that all go the same way
//     Stretches(course.code)                  cut at the barriers
//     phases_of(stretches, ...) -> Phase      for each stretch, an entry that runs for the whole batch
//
// Each local object, and each value that is saved across a barrier, becomes one array for all the batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/clc/phases/stretches.hpp"

namespace fragpu::compiler::clc::phases {

/// What is together in such an array.
enum class Order : std::uint8_t {
    by_group,  ///< All of one group's elements. Copies to and from global memory keep their order.
    by_cell,   ///< One element of every group. A step that stores only the first few touches little.
};

/// The memories of a course are its entry's objects, and then its slots.
struct Binding {
    std::size_t memory = 0;
    bool is_snapshot = false;  ///< It is another array, with the values from before the phase.
};

/// Its ids are those of a launch of the batch alone, with an offset that gives the global ids of the whole.
struct Phase {
    Entry entry{};
    std::vector<Binding> bindings{};     ///< For each of its objects.
    std::vector<std::size_t> numbers{};  ///< For each of its arguments after the objects', a number's place.
};

/// How a batch's memories are laid out.
struct Scratch {
    /// It consults the sizes of groups and of local objects.
    Scratch(const Entry& entry, const Stretches& stretches, LaunchNumbers& numbers);

    struct Memory {
        std::size_t size = 0;  ///< In bytes, for one group.
        std::size_t cell = 0;  ///< The bytes that stay together in any order. It is 0 for global memory.

        /// The size with its padding.
        std::size_t room() const;
    };

    std::vector<Memory> memories{};

    /// The places of two numbers that the caller is to set: the batch's `first`, and how many groups it has.
    std::size_t first_group = 0, groups = 0;
};

/// A local access that is outside its group's own object is not sound. Throws Declined if a group may
/// wait for another, except in the last phase.
std::vector<Phase> phases_of(const Entry& entry, Stretches& stretches, const Scratch& scratch, Order order,
                             std::size_t axis);

}  // namespace fragpu::compiler::clc::phases
