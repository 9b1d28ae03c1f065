#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "clc/inverted_plan.hpp"
#include "compiler/clc/groups/tallies.hpp"

namespace fragpu::clc::groups {

/// Holds the groups' copies of one tally, and folds them into the user's array.
class Folder {
public:
    Folder(const Code& code, const compiler::clc::groups::Tally& tally);

    std::size_t object() const { return tally_.object; }

    /// How many of the tally's bytes a group has a copy of.
    std::size_t bytes_in(const Work& work) const;

    /// Makes room for the copies, and points the tally's object in `by_groups` there. That launch has an item
    /// for each group. The offer is for the folding.
    Offer offer(detail::Device& device, const Work& work, Work& by_groups);

    /// Once that launch has run.
    std::optional<Declined> run(detail::Device& device, Journal& journal);

private:
    /// One launch of the folding kernel.
    struct Round {
        std::optional<detail::ArrayState> copies{};
        Work work{};
    };

    void aim(Round& round, const Bytes& totals, std::size_t words, std::size_t copies,
             std::size_t left) const;

    compiler::clc::groups::Tally tally_;
    std::shared_ptr<const Code> code_;
    InvertedPlan plan_;

    // Many copies are first folded into fewer, so that no loop is long.
    Round first_, last_;
    bool has_first_ = false;
};

}  // namespace fragpu::clc::groups
