#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <vector>

#include "gl/fence.hpp"
#include "icd/clock.hpp"
#include "icd/exit.hpp"
#include "icd/schedule.hpp"
#include "support/verdict.hpp"

namespace fragpu::icd {

/// The commands that are in flight: the driver has their work, and the host has not yet seen how it went. The
/// device takes them in order. Only the device's tasks use this, with no lock held, and nothing here throws.
class Stream {
public:
    struct Flight {
        Event* command;  ///< Its queue holds it.
        cl_int status = CL_COMPLETE;
        Verdicts verdicts{};
        std::optional<std::size_t> first_reading{};  ///< Of the two around its work.
        cl_ulong start = 0, end = 0;                 ///< By the device's clock, or zeros.
    };

    static Stream& get();

    /// Whether the device can time commands.
    bool has_clock() const { return has_clock_; }

    /// Gives the driver the command's work, unless it is doomed. Returns whether the work has failed or may.
    bool issue(Event& command, bool is_doomed);

    /// The work that is being issued calls this. Its command fails if one of the verdicts does.
    void depend_on(const Verdicts& verdicts) { inherit(flights_.back().verdicts, verdicts); }

    bool is_empty() const { return flights_.empty(); }

    /// Whether there are so many, or such old ones, that it is time to land them.
    bool is_overdue() const;

    /// Has the device start on them.
    void flush();

    /// Whether land() would not wait.
    bool has_caught_up();

    /// Waits for the device, reports each failure to its context, and gives up all the flights.
    std::vector<Flight> land();

private:
    Stream();

    void carry_out(Flight& flight);
    void wait_for_device();

    detail::Device& device_;
    bool has_clock_;
    std::vector<Flight> flights_;
    std::chrono::steady_clock::time_point first_issue_;
    std::optional<ExitDelay> exit_delay_;  // While the driver has work.
    std::optional<gl::Fence> fence_;       // After the last flight, if there is one.
    Readings readings_;
};

}  // namespace fragpu::icd
