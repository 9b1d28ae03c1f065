#pragma once

#include <cstdint>
#include <optional>

namespace fragpu {

/// Python's `start:stop:step`, as in `Range{1, -1}`, `Range{.stop = 3}` or `Range{.step = -1}`. An end that
/// is negative counts from the end of the axis, and one that is beyond the axis is cut to it.
struct Range {
    std::optional<std::int64_t> start{}, stop{}, step{};
};

}  // namespace fragpu
