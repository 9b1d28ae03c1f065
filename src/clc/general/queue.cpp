#include "clc/general/queue.hpp"

#include <algorithm>

namespace fragpu::clc::general {

void Queue::take(std::vector<std::uint32_t>& round, std::size_t most) {
    const std::size_t got_on = tried_ - losing_again_.size();
    quota_ = got_on > 0 ? std::max(least_tried, 4 * got_on) : 2 * std::min(quota_, most);

    // Where not all can run, they take turns, since any may be the one that the others wait for.
    const bool is_crowded = ready_.size() + losers_.size() + losing_again_.size() > most;
    losers_.insert(is_crowded ? losers_.end() : losers_.begin(), losing_again_.begin(), losing_again_.end());
    losing_again_.clear();

    tried_ = std::min({losers_.size(), quota_, is_crowded ? (most + 1) / 2 : most});
    const auto past_losers = losers_.begin() + static_cast<std::ptrdiff_t>(tried_);
    const auto past_ready =
        ready_.begin() + static_cast<std::ptrdiff_t>(std::min(ready_.size(), most - tried_));
    round.assign(losers_.begin(), past_losers);
    round.insert(round.end(), ready_.begin(), past_ready);
    losers_.erase(losers_.begin(), past_losers);
    ready_.erase(ready_.begin(), past_ready);
}

}  // namespace fragpu::clc::general
