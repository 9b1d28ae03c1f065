#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "gl/fence.hpp"
#include "gl/objects.hpp"

namespace fragpu::gl {

class Driver;

/// Host memory that the device reads directly, in slots that take turns: one is filled while the device
/// copies from the others.
class StagingRing {
public:
    static constexpr std::size_t slot_bytes = std::size_t{1} << 20U;

    explicit StagingRing(Driver& driver);

    /// Copies the bytes into the next slot, once the device is done with it, and leaves it bound as
    /// GL_PIXEL_UNPACK_BUFFER. Returns what GL takes in place of a pointer to them.
    const void* stage(Driver& driver, std::span<const std::byte> bytes);

    /// Call it once the copy from the slot is queued.
    void submit(Driver& driver);

private:
    Handle buffer_;
    std::byte* memory_ = nullptr;  // The buffer, where it can stay mapped.
    std::array<std::optional<Fence>, 16> fences_;
    std::size_t slot_ = 0;
};

}  // namespace fragpu::gl
