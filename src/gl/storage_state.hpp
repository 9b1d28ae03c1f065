#pragma once

#include <cstdint>
#include <memory>

#include "gl/capabilities.hpp"

namespace fragpu::gl {

class ReadingRing;

/// What the storage buffers of one context share.
struct StorageState {
    StorageLimits limits;

    // One more than the barriers that there have been before shaders, and before transfers.
    std::uint64_t shader_barriers = 1, transfer_barriers = 1;

    std::shared_ptr<ReadingRing> ring;  ///< Made by the first download that needs it.
};

}  // namespace fragpu::gl
