// The playground's side of fragpu's own language. page/engine.d.ts has the types of the JavaScript values.
#pragma once

#include <memory>

#include <fragpu/gpu.hpp>

#include "simulation.hpp"

namespace fragpu::playground {

/// The parameters that an outline declares.
emscripten::val describe_kernel(const GPU& gpu, const emscripten::val& outline);

/// Checks a setup's kernel, and makes its arrays.
std::unique_ptr<Simulation> start_kernel(const GPU& gpu, const emscripten::val& setup);

}  // namespace fragpu::playground
