// OpenCL C in the playground. page/engine.d.ts has the types of these values.
#pragma once

#include <emscripten/val.h>

#include <memory>

#include <fragpu/gpu.hpp>

#include "simulation.hpp"

namespace fragpu::playground {

/// The names of a source's kernels, and the parameters of those that are chosen.
emscripten::val describe_opencl(const GPU& gpu, const emscripten::val& outline);

/// A step runs each kernel in turn. Parameters with the same name have the same argument.
std::unique_ptr<Simulation> start_opencl(const GPU& gpu, const emscripten::val& setup);

}  // namespace fragpu::playground
