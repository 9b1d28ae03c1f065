#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/options.hpp>
#include <fragpu/shape.hpp>

#include "kernel/dialect.hpp"
#include "kernel/parameters.hpp"
#include "kernel/signature.hpp"
#include "kernel/token.hpp"

namespace fragpu::kernel {

/// A read at a fixed distance from the kernel's own index, such as `a(i)` or `cells(row - 1, col)`.
/// The elements of one texel make such reads from the same few texels, which are fetched once.
struct NearRead {
    std::size_t parameter = 0;
    std::array<int, Shape::max_rank> offsets{};
    bool is_sure = false;  ///< The indices are known to be the kernel's own, so they need no test.

    bool operator==(const NearRead&) const = default;
};

/// An `extent_of` with a literal axis, which a run checks against the array's rank.
struct AxisUse {
    std::size_t parameter = 0;  ///< The number of parameters stands for the result.
    std::size_t axis = 0;
    std::size_t offset = 0;  ///< In the kernel's source.
};

/// All that is known about a program before its arguments are.
struct Kernel {
    Dialect dialect;
    ProgramOptions options;
    Source parameter_source;
    Source source;

    std::vector<Parameter> parameters{};
    Signature signature{};
    Tokens body{};              ///< The user's code, with the names that the generated code gives things.
    std::string helper_code{};  ///< The supplied functions that the body calls.
    std::vector<NearRead> near_reads{};
    std::vector<AxisUse> axis_uses{};

    bool has_loops = false;
    bool has_global_variables = false;
    bool slow_to_compile = false;  ///< So a shader should not hold a copy for each element of a texel.

    bool has_near_reads(std::size_t parameter) const;
};

/// Throws for every mistake that shows without a GLSL compiler.
Kernel analyse(std::string_view parameters, std::string_view source, const ProgramOptions& options,
               const Dialect& dialect);

}  // namespace fragpu::kernel
