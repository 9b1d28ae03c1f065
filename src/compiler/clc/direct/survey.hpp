// Finds the guards that one launch needs. It follows all the items at once, with a span for each value.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler/clc/direct/skeleton.hpp"

namespace fragpu::compiler::clc::direct {

struct Survey {
    /// No item can fail at another site, whatever the memory holds, and even after it has failed at one of
    /// these. That is so only if no other loop is ever cut short.
    Guards guards{};

    /// The most turns that the loops of neighbouring items take in step. One with a guard counts for one.
    double turns = 0;
    bool needs_fuel = false;  ///< A loop has a guard.

    /// For each object, the bytes that may be written if no loop is cut short. They may reach past its end.
    std::vector<std::optional<ir::Range>> written{};
};

/// It holds for every launch that has the entry's arguments in these spans. It takes some microseconds, and
/// gives up on a kernel that would take over a few thousand. Then every site has a guard.
Survey survey(Skeleton& skeleton, const Outline& outline, std::span<const Span> arguments);

}  // namespace fragpu::compiler::clc::direct
