// Which items of a group a branch can let through.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/clc/groups/serial.hpp"
#include "compiler/clc/uniformity.hpp"

namespace fragpu::compiler::clc::groups {

/// An item outside it takes a side of the branch that is empty.
struct Guard {
    /// A comparison of a local id with a limit that is the same for the whole group.
    struct Bound {
        enum class Kind : std::uint8_t { below, at_most, at, at_least, above };

        std::size_t axis;
        Kind kind;
        ir::Value limit;
        ir::Value test;
        bool outcome;  ///< Of the test, inside the bound.
    };

    std::array<ir::Range, 3> box{};  ///< Of the local ids.
    std::vector<Bound> bounds{};
    bool is_narrow = false;  ///< It may leave out some items.

    explicit Guard(const GroupSizes& sizes);

    /// Of any instruction that all the items of a group reach.
    Guard(const GroupSizes& sizes, const ir::Instruction& instruction, const Uniformity& uniformity);
};

/// The axis of a value that is a local id, or else 3.
std::size_t axis_of_local_id(ir::Value value);

}  // namespace fragpu::compiler::clc::groups
