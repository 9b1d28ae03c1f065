// Runs generated kernels on the oracle and on fragpu.
#pragma once

#include <span>

#include <fragpu/clc.hpp>
#include <fragpu/opencl.hpp>

#include "clc/generated/sample.hpp"

namespace fragpu::clc::generated {

/// The bytes of each of a sample's buffers.
using Contents = std::vector<std::vector<std::uint8_t>>;

/// What each sample leaves. They must share a Grid: they are one program, as compiling takes far longer than
/// running. Unoptimised it compiles three times as quickly, and memory can be read as any type.
std::vector<Contents> run_on_oracle(const opencl::Device& oracle, std::span<const Sample> samples,
                                    std::string_view build_options = "-cl-opt-disable");

/// Under the plan that FRAGPU_PLAN names.
Contents run_on_fragpu(const GPU& gpu, const Kernel& kernel, const Sample& sample);

/// The first element that differs, in words. Empty if there is none.
std::string difference(const Sample& sample, const Contents& found, const Contents& expected);

}  // namespace fragpu::clc::generated
