#pragma once

#include "core/run.hpp"

namespace fragpu::detail {

/// Writes what the run's `printf` calls give, in element order. It runs the kernel twice for that, and waits.
/// Whoever calls this has a Device::Call.
void print_output(Device& device, const Run& run);

}  // namespace fragpu::detail
