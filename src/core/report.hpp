#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/dispatch.hpp"

namespace fragpu::detail {

class Device;

/// The target after a dispatch's own, in which its shader says what went wrong.
///
/// | The shader has | The report | A channel holds |
/// |---|---|---|
/// | sites | RGBA32UI | `site << 1 \| cut` of its element. Sites count from 1, and 0 is no fault |
/// | only a canary | RGBA8UI | `cut`. A compute shader need not store zeros |
///
/// It is laid out like the first target. Tiles and work-groups can have only a canary: a tile has a texel,
/// and work-groups share one.
class Report {
public:
    /// Allocates and compiles all that the report and its search need.
    Report(Device& device, const Dispatch& dispatch);

    /// Until search().
    const gl::Texture& target() const { return *data_.texture; }

    /// Once the dispatch is queued, has the device reduce a report with sites to one texel. Does not wait.
    void search(Device& device);

    bool has_canary() const { return static_cast<bool>(describe_cut_); }

    /// If the driver cut a loop, the site of an element that was cut, or 0. Waits for the device.
    std::optional<std::uint32_t> find_cut(gl::Driver& driver) const;

    Error describe_cut(std::uint32_t site) const { return describe_cut_(site); }

    /// Has the targets of all the passes fail if an element had a fault. Does not wait to find out.
    void check_faults(Device& device, std::span<const Dispatch> passes) const;

private:
    ArrayData data_;                // After a search, its one texel of findings.
    std::vector<Dispatch> search_;  // The passes that are still to run.
    std::function<Error(std::uint32_t, std::size_t)> describe_fault_;
    std::function<Error(std::uint32_t)> describe_cut_;
};

/// For a dispatch with no canary that is known to have no fault. Its shader still writes a report, but as one
/// more target, which is neither searched nor read.
void disregard_faults(Device& device, Dispatch& dispatch);

/// Whether any of a canary's flags is set. Waits for the device.
bool any_flag_is_set(gl::Driver& driver, const ArrayData& flags);

/// Gives a verdict to the targets of all the passes.
void give_verdict(std::span<const Dispatch> passes, const std::shared_ptr<Verdict>& verdict);

}  // namespace fragpu::detail
