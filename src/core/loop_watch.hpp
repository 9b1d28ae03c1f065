#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/failures.hpp"
#include "core/launch.hpp"
#include "core/run.hpp"
#include "gl/fence.hpp"
#include "gl/pool.hpp"

namespace fragpu::detail {

/// Guards runs with loops on a driver that has a loop budget.
///
/// A run first shares the budget between the elements of a block of fragments, which is fast and nearly
/// always enough. If its canary shows a cut, it runs again with the whole budget for each element; and if
/// that is cut too, its results have failed. The check is left to the next call that needs it, so that
/// the run itself does not wait.
class LoopWatch {
public:
    LoopWatch(gl::Driver& driver, gl::Pool& pool, Launcher& launcher, Failures& failures)
        : driver_(driver), pool_(pool), launcher_(launcher), failures_(failures) {}

    /// Launches any run, and watches it if it has a canary. No other run is being watched.
    void launch(const Run& run, const kernel::Method& method);

    bool is_watching(const gl::Texture& texture) const;

    /// Waits until the watched run, if there is one, is known to be right or to have failed.
    void settle();

    /// Does as much of settle() as it can without waiting, and returns whether that was all.
    bool poll();

private:
    struct Watched {
        Run run;
        bool is_second_attempt;
        std::vector<ArrayData> flags;  // Empty once they have shown a cut.
        std::optional<gl::Fence> fence{};
    };

    void check();
    void judge(Watched& watched);
    void record_failure(const Run& run, const Error& error);

    gl::Driver& driver_;
    gl::Pool& pool_;
    Launcher& launcher_;
    Failures& failures_;
    std::optional<Watched> watched_;
};

/// Whether any of a canary's flags is set. Waits for the device.
bool any_flag_is_set(gl::Driver& driver, const std::vector<ArrayData>& flags);

}  // namespace fragpu::detail
