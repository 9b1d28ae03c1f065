// Finds what a pass can do if it starts at one known place. A shader for that place leaves out the rest of
// the kernel, and the rest of the state stays on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_set>

#include "compiler/clc/general/lifetimes.hpp"

namespace fragpu::compiler::clc::general {

class Reachable {
public:
    /// With no `start`, it is that of a pass from any place, and has everything.
    Reachable(const ir::Block& code, const Stops& stops, const Lifetimes& lifetimes,
              std::optional<std::uint32_t> start);

    std::optional<std::uint32_t> start() const { return start_; }

    /// Whether it can come to the block's beginning, and to just after the instruction.
    bool enters(const ir::Block& block) const { return !start_ || entered_.contains(&block); }
    bool passes(const ir::Instruction& each) const { return !start_ || passed_.contains(&each); }
    bool starts_in(Stops::Span span) const { return start_ >= span.first && start_ <= span.last; }

    bool uses(const ir::Variable& variable) const { return changes(variable) || read_.contains(&variable); }
    bool changes(const ir::Variable& variable) const { return !start_ || changed_.contains(&variable); }

    /// How many entries it makes if each instruction runs once, and the most that it can make, or
    /// Stops::unbounded.
    std::size_t entries() const { return entries_; }
    std::size_t most_entries() const;

private:
    /// Each takes whether the pass can come to the code, and returns whether it can come out at its end.
    bool follow(const ir::Block& block, bool comes);
    bool follow(const ir::Instruction& each, bool comes);
    bool follow_loop(const ir::Instruction& loop, bool comes);

    bool is_start(const ir::Instruction& each) const { return &each == stops_.places[*start_]; }
    void note(const ir::Instruction& each);

    const Stops& stops_;
    const Lifetimes& lifetimes_;
    std::optional<std::uint32_t> start_;
    std::unordered_set<const ir::Block*> entered_;
    std::unordered_set<ir::Value> noted_, passed_;
    std::unordered_set<const ir::Variable*> read_, changed_, left_;  // The last has labels.
    std::size_t entries_ = 0;
    bool repeats_ = false;  // The code that is being followed may run twice in a pass.
    bool repeats_entries_ = false;
};

}  // namespace fragpu::compiler::clc::general
