#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <fragpu/args.hpp>

#include "core/array.hpp"
#include "kernel/kernel.hpp"

namespace fragpu::detail {

/// A checked argument, in the form that its parameter takes.
struct Bound {
    std::array<double, 16> numbers{};
    std::size_t number_count = 0;

    const ArrayState* array = nullptr;  ///< Null for a host array until it is uploaded.
    std::optional<HostView> host;
    Shape shape;

    std::span<const double> components() const { return {numbers.data(), number_count}; }
};

struct Binder {
    /// The argument for each of the kernel's parameters. Throws for every mistake in `args`.
    static std::vector<Bound> bind(const kernel::Kernel& kernel, const Args& args, const Device& device);
};

}  // namespace fragpu::detail
