#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/clc/direct/survey.hpp"

namespace fragpu::clc::direct {

/// Surveys the launches of one kernel. That takes longer than a small launch, and programs often move a
/// number on at each. So one survey also covers the launches that seem about to follow, if they need no other
/// guards.
class Surveys {
public:
    /// With `has_loop_budget`, launches share a survey only if their loops are as long.
    Surveys(const compiler::clc::Entry& entry, const compiler::clc::direct::Outline& outline,
            bool has_loop_budget)
        : outline_(outline), skeleton_(entry, outline), has_loop_budget_(has_loop_budget) {}

    /// Afterwards last() holds for these arguments. Unless it `is_exact`, it may have what other launches
    /// write too. Returns whether it is new.
    bool cover(std::span<const std::uint32_t> arguments, bool is_exact);

    /// The launches so far tell nothing of the next.
    void forget_drift() { origin_.clear(); }

    const compiler::clc::direct::Survey& last() const { return last_; }

private:
    using Spans = std::vector<compiler::clc::direct::Span>;

    bool covers(std::span<const std::uint32_t> arguments, bool is_exact) const;
    bool try_to_widen();

    const compiler::clc::direct::Outline& outline_;
    compiler::clc::direct::Skeleton skeleton_;
    bool has_loop_budget_;
    compiler::clc::direct::Survey last_;
    Spans covered_;
    Spans origin_;  // The arguments of the launch from which they have drifted.
};

}  // namespace fragpu::clc::direct
