#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

namespace fragpu::clc::general {

/// The items that can run, and which of them run in the next round.
///
/// An item has *lost* if its atomic changed nothing, as when a lock is taken. Of many that try again only one
/// wins in each round, so only the few that have waited longest are run, and their atomics come first. If
/// none of them gets on, twice as many are tried.
class Queue {
public:
    bool is_empty() const { return ready_.empty() && losers_.empty() && losing_again_.empty(); }

    void add(std::uint32_t item) { ready_.push_back(item); }

    /// For an item of the last round. It has lost `again` if it had before, and at the same place.
    void add_loser(std::uint32_t item, bool again) {
        again ? losing_again_.push_back(item) : losers_.push_back(item);
    }

    /// Fills `round` with at most so many items, and takes them out.
    void take(std::vector<std::uint32_t>& round, std::size_t most);

private:
    static constexpr std::size_t least_tried = 32;

    std::vector<std::uint32_t> ready_;
    std::deque<std::uint32_t> losers_;
    std::vector<std::uint32_t> losing_again_;
    std::size_t tried_ = 0;  // Losers, in the last round.
    std::size_t quota_ = SIZE_MAX;
};

}  // namespace fragpu::clc::general
