// The part of a kernel that decides where its items go and what they touch, in a form that is quick to
// follow.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "compiler/clc/direct/facts.hpp"
#include "compiler/clc/direct/outline.hpp"

namespace fragpu::compiler::clc::direct {

/// An access, a check, a branch, a loop, a `leave`, or a load or a store of a cell that those depend on.
struct Bone {
    struct Term {
        Facts::Node node = 0;
        bool is_subtracted = false;
    };

    /// Of a loop's only store to a cell, if each turn adds something to what the cell held.
    struct Stride {
        Facts::Node load = 0;
        std::vector<Term> terms{};
    };

    ir::Value code = nullptr;
    Facts::Node node = 0;      ///< Its first operand, or a load itself.
    Facts::Node is_sound = 0;  ///< Of an access.
    std::size_t cell = 0;
    std::optional<std::size_t> site{};
    std::optional<Stride> stride{};
    std::vector<std::vector<Bone>> blocks{};
    std::vector<std::size_t> stored{};  ///< The cells that a loop stores.
};

struct Skeleton {
    Skeleton(const Entry& entry, const Outline& outline);

    Facts facts;
    std::vector<Facts::Node> arguments;
    std::vector<ir::Type> cells;
    std::vector<Bone> body;
};

}  // namespace fragpu::compiler::clc::direct
