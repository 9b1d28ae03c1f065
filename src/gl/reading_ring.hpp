#pragma once

#include <cstddef>
#include <span>

#include "gl/driver.hpp"
#include "gl/objects.hpp"
#include "gl/parallel_copy.hpp"

namespace fragpu::gl {

/// Host memory that the device writes directly, in slots that take turns: the host empties one while the
/// device fills the others. It needs Capabilities::persistent_mapping.
class ReadingRing {
public:
    explicit ReadingRing(Driver& driver);

    /// Reads from the buffer that is bound as GL_COPY_READ_BUFFER. Waits for the device.
    void read(Driver& driver, std::size_t offset, std::span<std::byte> bytes);

private:
    static constexpr std::size_t slots = 4, slot_bytes = std::size_t{4} << 20U;

    Handle buffer_;
    const std::byte* memory_ = nullptr;
    ParallelCopy copier_;
};

}  // namespace fragpu::gl
