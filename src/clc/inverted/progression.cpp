#include "clc/inverted/progression.hpp"

#include <algorithm>
#include <utility>

namespace fragpu::clc::inverted {
namespace {

bool differ_only_in_numbers(const Setting& a, const Setting& b) {
    return a.local == b.local && a.offset == b.offset && a.arrays == b.arrays && a.buffers == b.buffers &&
           a.arguments.size() == b.arguments.size();
}

std::int32_t step_between(std::uint32_t from, std::uint32_t to) {
    return static_cast<std::int32_t>(to - from);
}

}  // namespace

bool read_dials(const Setting& setting, const Setting& launch, std::vector<std::int64_t>& reading) {
    reading.clear();
    std::size_t moved = 0;
    for (const auto& [place, step, most, is_axis] : setting.dials) {
        const std::int64_t distance = is_axis
                                          ? static_cast<std::int64_t>(launch.global[place]) -
                                                static_cast<std::int64_t>(setting.global[place])
                                          : step_between(setting.arguments[place], launch.arguments[place]);
        const std::int64_t steps = reading.emplace_back(distance / step);
        if (steps * step != distance || steps < 0 || steps > most) return false;
        moved += steps != 0 ? 1 : 0;
    }
    std::size_t differences = 0;
    for (std::size_t axis = 0; axis < launch.global.size(); ++axis)
        differences += setting.global[axis] != launch.global[axis] ? 1U : 0U;
    for (std::size_t at = 0; at < launch.arguments.size() && differences <= moved; ++at)
        differences += setting.arguments[at] != launch.arguments[at] ? 1U : 0U;
    return differences == moved && differ_only_in_numbers(setting, launch);
}

void Progression::add(Setting launch) {
    if (launch == latest_) return;
    const bool is_like = differ_only_in_numbers(latest_, launch);
    bool keeps_steps = true;
    const bool is_second = std::ranges::all_of(steps_, [](std::int32_t step) { return step == 0; });
    steps_.resize(launch.arguments.size());
    for (std::size_t at = 0; at < steps_.size(); ++at) {
        const std::int32_t step = is_like ? step_between(latest_.arguments[at], launch.arguments[at]) : 0;
        keeps_steps = std::exchange(steps_[at], step) == step && keeps_steps;
    }
    const bool counts =
        std::ranges::all_of(steps_, [](std::int32_t step) { return step >= -1 && step <= 1; });
    is_steady_ = is_like && (keeps_steps || (is_second && counts)) && launch.arguments != latest_.arguments;
    shrinks_ = is_like && (shrinks_ || launch.global < latest_.global);
    length_ = is_steady_ ? std::min(length_ + 1, longest_guess) : longest_guess;
    if (pause_ > 0) --pause_;
    latest_ = std::move(launch);
}

std::optional<Setting> Progression::guess() const {
    if (!is_steady_ || pause_ > 0) return std::nullopt;
    Setting run = latest_;
    // A very short run might get other code, so it starts with some launches that are past.
    constexpr std::int64_t shortest_run = 8;
    const std::int64_t past = std::max<std::int64_t>(shortest_run - length_, 0);
    for (std::size_t at = 0; at < steps_.size(); ++at) {
        if (steps_[at] == 0) continue;
        run.arguments[at] -= static_cast<std::uint32_t>(past * steps_[at]);
        run.dials.push_back({at, steps_[at], past + length_ - 1});
    }
    // Its sweeps are those of its largest launch, so the smallest must not be much smaller.
    for (std::size_t axis = 0; shrinks_ && axis < run.global.size(); ++axis) {
        constexpr std::size_t few_items = 64;
        const std::size_t fewer = std::min(std::max(run.global[axis] / 4, few_items), run.global[axis] - 1);
        if (fewer > 0) run.dials.push_back({axis, -1, static_cast<std::int64_t>(fewer), true});
    }
    return run;
}

void Progression::lower_guess() {
    length_ /= 2;
    if (length_ > 0) return;
    length_ = longest_guess;
    pause_ = std::exchange(next_pause_, std::min<std::size_t>(4 * next_pause_, 1U << 20U));
}

}  // namespace fragpu::clc::inverted
