#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/array_data.hpp"
#include "core/compiled_kernel.hpp"
#include "core/dispatch.hpp"

namespace fragpu::detail {

class Device;

/// A checked argument, in the form that its parameter takes.
struct Bound {
    UniformValue numbers{};
    std::size_t number_count = 0;
    ArrayData array;

    std::span<const double> components() const { return {numbers.data(), number_count}; }
};

/// A checked run, with all that it takes to launch it, and to launch it again.
struct Run {
    std::shared_ptr<Specialisation> code;
    std::vector<Bound> arguments;    ///< One for each parameter.
    std::vector<ArrayData> outputs;  ///< One for each result. No argument has one of their textures.
};

/// What these arguments settle about the kernel, for results of that shape.
Facts facts_of(const CompiledKernel& kernel, std::span<const Bound> arguments, const Shape& shape);

/// How the device runs such a kernel.
compiler::Method method_for(const Device& device, const compiler::Plan& plan);

/// How many results one pass can write.
std::size_t max_results(const Device& device, const compiler::Plan& plan, const compiler::Method& method);

/// The dispatches that write a run's outputs between them. Compiles their shaders if need be.
std::vector<Dispatch> passes_of(Device& device, ShaderCache& shaders, const Run& run,
                                const compiler::Method& method);

/// Queues a run. If there is no memory for tiles, it does without them.
void submit_run(Device& device, const Run& run);

}  // namespace fragpu::detail
