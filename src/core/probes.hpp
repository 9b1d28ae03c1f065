// What only running something can tell about a driver. Probes leave nothing in the pool or the cache.
#pragma once

#include <cstddef>

#include <fragpu/options.hpp>

#include "core/device.hpp"

namespace fragpu::detail {

struct LoopBudget {
    std::size_t turns = 0;  ///< 0 if loops run to their end.
    bool canary_works = false;
};

/// How many textures of 128 bits a texel one draw can write. Apple's GPUs have more draw buffers than that.
std::size_t probe_targets(gl::Driver& driver);

LoopBudget probe_loop_budget(Device& device, Engine engine);

/// Times a small run on each engine.
bool compute_is_clearly_faster(Device& device);

}  // namespace fragpu::detail
