#pragma once

#include <cstdint>

#include "compiler/clc/inverted/trace.hpp"

namespace fragpu::compiler::clc::inverted {

/// Throws Declined unless the touch is known to be no fault.
const Form& place_of(const Touch& touch);

/// Tests whether one work-item can meet a store of its own with another touch of the same array. Where a test
/// cannot tell, it says no.
class Dependences {
public:
    Dependences(Trace& trace, const Setting& setting) : trace_(trace), setting_(setting) {}

    /// How far both move in a turn, if they are in the same outermost loop, and no other moves them. Else 0.
    std::int64_t step_of(const Touch& touch, const Touch& store) const;

    /// Whether an item never touches a byte after it has made that store there.
    bool comes_first(const Touch& touch, const Touch& store);

    /// Whether one item never touches a byte with both, in any two turns.
    bool are_apart(const Touch& touch, const Touch& store);

private:
    bool is_ahead(const Touch& touch, const Touch& store) const;

    Trace& trace_;
    const Setting& setting_;
};

}  // namespace fragpu::compiler::clc::inverted
