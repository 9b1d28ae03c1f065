#pragma once

#include <fragpu/options.hpp>

#include "compiler/variant.hpp"

namespace fragpu::detail {

/// Fills in from the environment what the program left open, and checks the result.
Options resolve(Options options);

/// Adds the checks that FRAGPU_CHECK asks for.
ProgramOptions with_environment(ProgramOptions options);

/// What FRAGPU_TUNING asks for.
compiler::Method::Tuning tuning_from_environment();

}  // namespace fragpu::detail
