#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/dispatch.hpp"
#include "core/report.hpp"
#include "gl/fence.hpp"

namespace fragpu::detail {

class Device;

/// Guards dispatches with loops on a driver that has a loop budget.
///
/// A dispatch first shares the budget between the elements of a block of fragments, which is fast and nearly
/// always enough. If its canary shows a cut, it runs again with the whole budget for each element; and if
/// that is cut too, its targets have failed. The check is left to the next call that needs it, so that
/// submitting does not wait.
class LoopWatch {
public:
    explicit LoopWatch(Device& device) : device_(device) {}

    /// Takes over passes that were just queued, and their reports. No others are being watched.
    void watch(std::span<Dispatch> passes, std::vector<Report> reports);

    bool is_watching(const gl::Texture& texture) const;

    /// Waits until the targets of the watched passes, if there are any, have their last values and verdicts.
    void settle();

    /// Does as much of settle() as it can without waiting, and returns whether that was all.
    bool poll();

private:
    struct Watched {
        std::vector<Dispatch> passes;
        std::vector<Report> reports;  // Empty once they have shown that a second attempt is due.
        std::optional<gl::Fence> fence{};
    };

    void check();
    void judge(Watched& watched);
    void submit_second_attempt(std::vector<Dispatch> passes);

    Device& device_;
    std::optional<Watched> watched_;
};

}  // namespace fragpu::detail
