#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/array_data.hpp"
#include "core/compiled_kernel.hpp"

namespace fragpu::detail {

/// A checked argument, in the form that its parameter takes.
struct Bound {
    std::array<double, 16> numbers{};
    std::size_t number_count = 0;
    ArrayData array;

    std::span<const double> components() const { return {numbers.data(), number_count}; }
};

/// A checked run, with all that it takes to launch it, and to launch it again.
struct Run {
    std::shared_ptr<CompiledKernel> kernel;
    std::vector<Bound> arguments;    ///< One for each parameter.
    std::vector<ArrayData> outputs;  ///< One for each result. No argument has one of their textures.
};

}  // namespace fragpu::detail
