// Runs generated kernels on fragpu.
#pragma once

#include <fragpu/gpu.hpp>

#include "clc/generated/sample.hpp"
#include "clc/runner.hpp"

namespace fragpu::clc::generated {

/// Throws as clc::Program does.
Runner runner_for(const GPU& gpu, const Sample& sample);

/// Under the plan that FRAGPU_PLAN names. clc::Kernel would not take an offset.
Contents run_on_fragpu(const GPU& gpu, Runner& runner, const Sample& sample);

/// The first element that differs, in words. Empty if there is none.
std::string difference(const Sample& sample, const Contents& found, const Contents& expected);

}  // namespace fragpu::clc::generated
