#pragma once

#include "gl/driver.hpp"
#include "gl/pass.hpp"

namespace fragpu::gl {

/// Runs a pass as a compute shader that stores into its targets as images. Whatever comes after it, on
/// either engine, sees its results.
void run_compute(Driver& driver, const Pass& pass);

}  // namespace fragpu::gl
