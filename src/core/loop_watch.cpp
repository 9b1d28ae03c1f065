#include "core/loop_watch.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/device.hpp"

namespace fragpu::detail {
namespace {

std::optional<Error> first_cut(gl::Driver& driver, const std::vector<Report>& reports) {
    for (const Report& report : reports) {
        if (const std::optional<std::uint32_t> site = report.find_cut(driver))
            return report.describe_cut(*site);
    }
    return std::nullopt;
}

bool has_second_attempt(const Dispatch& pass) { return static_cast<bool>(pass.prepare_second_attempt); }

}  // namespace

void LoopWatch::watch(std::span<Dispatch> passes, std::vector<Report> reports) {
    watched_ = {{std::make_move_iterator(passes.begin()), std::make_move_iterator(passes.end())},
                std::move(reports)};
}

bool LoopWatch::is_watching(const gl::Texture& texture) const {
    const auto has_it = [&texture](const ArrayData& target) { return target.texture.get() == &texture; };
    const auto writes_it = [&has_it](const Dispatch& pass) {
        return std::ranges::any_of(pass.targets, has_it);
    };
    return watched_ && std::ranges::any_of(watched_->passes, writes_it);
}

void LoopWatch::settle() {
    while (watched_) check();
}

bool LoopWatch::poll() {
    while (watched_) {
        if (!watched_->fence) watched_->fence.emplace(device_.driver());
        if (!watched_->fence->is_passed(device_.driver())) return false;
        check();
    }
    return true;
}

void LoopWatch::check() {
    Watched watched = *std::exchange(watched_, std::nullopt);
    try {
        judge(watched);
    } catch (const std::bad_alloc&) {
        watched_ = std::move(watched);  // Or its targets would pass for right.
        throw;
    }
}

void LoopWatch::judge(Watched& watched) try {
    if (!watched.reports.empty()) {
        const std::optional<Error> cut = first_cut(device_.driver(), watched.reports);
        if (!cut) {
            for (const Report& report : watched.reports) report.check_faults(device_, watched.passes);
            return;
        }
        if (!std::ranges::all_of(watched.passes, has_second_attempt))
            return give_verdict(watched.passes, device_.failures().record(*cut));
        watched.reports.clear();  // A fault may be the cut's doing.
    }
    submit_second_attempt(watched.passes);
} catch (const Error& error) {
    give_verdict(watched.passes, device_.failures().record(error));
}

void LoopWatch::submit_second_attempt(std::vector<Dispatch> passes) {
    for (Dispatch& pass : passes) std::exchange(pass.prepare_second_attempt, nullptr)(pass);
    device_.submit(passes);
}

}  // namespace fragpu::detail
