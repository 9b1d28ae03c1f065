#pragma once

#include <cstddef>
#include <optional>

#include "gl/fence.hpp"

namespace fragpu::gl {

/// Bounds the host memory that a driver holds for work that is still queued: its copies of uploads, and on a
/// software device its lists of points. Left alone, Zink and llvmpipe let those grow to a gigabyte.
class Backlog {
public:
    static constexpr std::size_t batch_bytes = std::size_t{8} << 20U;

    /// Counts work that was just queued. Once it fills a batch, waits for the batch before.
    void add(Driver& driver, std::size_t bytes);

private:
    std::size_t bytes_ = 0;
    std::optional<Fence> last_batch_;
};

}  // namespace fragpu::gl
