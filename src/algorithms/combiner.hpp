#pragma once

#include <memory>
#include <string_view>

#include "algorithms/step.hpp"

namespace fragpu::algorithms {

/// Gives a step `combine(a, b)`, which returns a user's expression in the kernel language, and has the
/// step's loops watched.
/// For a mistake in it, this or the step's launch throws Errc::compile_failed, showing the place.
void provide_combiner(Step& step, const std::shared_ptr<Device>& device, ElementType type,
                      std::string_view operation);

}  // namespace fragpu::algorithms
