// The places that a store reaches, as a number whose digits say which item stores each, and in which turn.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "compiler/clc/inverted/trace.hpp"

namespace fragpu::compiler::clc::inverted {

/// A form of ids and turns, with the values that it has wherever the store is reached.
struct Digit {
    Form form{};
    ir::Range range{};
    std::int64_t stride = 0;  ///< How far the place moves when it grows by 1.

    std::int64_t count() const { return range.most - range.least + 1; }
    bool operator==(const Digit&) const = default;
};

/// Says that `whole` is `low + radix * high`, where `low` has at most `radix` values.
struct Join {
    Digit whole{}, low{}, high{};
    Form radix{};
    bool is_split = false;  ///< The parts took the place of the whole, and not the other way round.

    bool operator==(const Join&) const = default;
};

struct Lattice {
    std::vector<Digit> digits{};  ///< Those that vary. Their strides do not fall, and none is negative.
    std::vector<Digit> pinned{};  ///< Those with one value.
    std::vector<Join> joins{};    ///< How ids and turns became the digits, in order.
    ir::Values loops{};           ///< Those whose turns are among them.
    std::int64_t first = 0;       ///< The place where each digit is least.

    Form drift{};  ///< What the dials add to every place.
    /// Digits as they were before they took in some of the drift. Their ranges still hold.
    std::vector<Digit> outgrown{};

    std::int64_t last() const;
    bool has_loop(ir::Value loop) const { return std::ranges::count(loops, loop) > 0; }

    /// Whether stores of so many bytes never overlap.
    bool is_one_to_one(std::int64_t width) const;

    /// All that an item and a turn must lie within to be on the lattice.
    std::vector<Digit> ranges() const;

    bool operator==(const Lattice&) const = default;
};

/// A window can follow a drift that is a multiple of this, as no texel is larger.
inline constexpr std::int64_t widest_texel = 16;

/// For a place that is reached in these contexts. Throws Declined, at `offset`, unless it is affine.
Lattice lattice_of(Trace& trace, const Form& place, std::span<const Context> contexts, std::size_t offset);

/// The loops on whose turns a form depends.
ir::Values loops_behind(const Unknowns& unknowns, const Form& form);

}  // namespace fragpu::compiler::clc::inverted
