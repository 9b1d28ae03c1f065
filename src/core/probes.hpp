// What only running something can tell about a driver. Probes leave nothing in the pool.
#pragma once

#include <cstddef>

#include "core/launch.hpp"
#include "core/shader_cache.hpp"

namespace fragpu::detail {

struct LoopBudget {
    std::size_t turns = 0;  ///< 0 if loops run to their end.
    bool canary_works = false;
};

LoopBudget probe_loop_budget(gl::Driver& driver, Launcher& launcher);

/// Times a small run on each engine.
bool compute_is_clearly_faster(gl::Driver& driver, Launcher& launcher);

}  // namespace fragpu::detail
