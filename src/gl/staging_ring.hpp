#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "gl/fence.hpp"
#include "gl/objects.hpp"
#include "gl/parallel_copy.hpp"

namespace fragpu::gl {

class Driver;

/// Host memory that the device reads directly, in slots that take turns: one is filled while the device
/// copies from the others.
class StagingRing {
public:
    static constexpr std::size_t slot_bytes = std::size_t{4} << 20U;

    explicit StagingRing(Driver& driver);

    /// Copies at most `slot_bytes` into the ring, and leaves it bound as GL_PIXEL_UNPACK_BUFFER. Returns what
    /// GL takes in place of a pointer to them; queue the copy from there before the next call.
    const void* stage(Driver& driver, std::span<const std::byte> bytes);

private:
    /// Submits the copies from this slot, and waits until the device is done with the next.
    void next_slot(Driver& driver);

    Handle buffer_;
    std::byte* memory_ = nullptr;  // The buffer, where it can stay mapped.
    ParallelCopy copier_;
    std::array<std::optional<Fence>, 4> fences_;
    std::size_t slot_ = 0;
    std::size_t used_ = 0;  // Of that slot.
};

}  // namespace fragpu::gl
