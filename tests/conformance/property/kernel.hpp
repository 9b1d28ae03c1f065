// A random kernel, as text and as a model on the host. All its arithmetic is exact, so every device must give
// the same numbers.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "conformance/property/arrays.hpp"

namespace fragpu::property {

inline constexpr std::size_t array_count = 3;
inline constexpr std::size_t max_results = 5;

/// The arguments of one run.
struct Inputs {
    Shape shape;  ///< Of the results.
    std::array<HostArray, array_count> arrays;
    std::uint32_t salt = 0;
    int shift = 0;
    int taps = 0;  ///< A constant, from 0 to 3.
    float scale = 0;
};

/// The variables of the kernel, while it computes one element.
struct State {
    const Inputs& inputs;
    std::array<int, Shape::max_rank> index{};
    int j = 0;
    std::uint32_t acc = 1;
    std::uint32_t tally = 7;  ///< The global.
};

/// Text that means the same in GLSL and, given some macros, in OpenCL C; and its meaning.
template <class T>
struct Term {
    std::string text;
    std::function<T(State&)> value;
};

struct ArrayParameter {
    ElementType type;
    std::size_t rank;
    std::string edge;  ///< "wrap", "clamp" or empty.
};

struct KernelResult {
    ElementType type;
    std::string glsl_type;
    Term<Numbers> term;
};

struct RandomKernel {
    std::size_t rank = 1;                ///< The indices are i0, i1 and so on.
    std::vector<ArrayParameter> arrays;  ///< a0, a1 and so on.
    bool has_global = false;             ///< `uint tally`, which the function `bump` changes.
    std::vector<Term<void>> statements;
    std::vector<KernelResult> results;  ///< r0, r1 and so on.

    /// The statements, then an assignment to each result.
    std::string body() const;
};

RandomKernel random_kernel(Random& random, bool doubles);
Inputs random_inputs(Random& random, const RandomKernel& kernel);

/// The numbers of each result.
std::vector<Numbers> run_on_host(const RandomKernel& kernel, const Inputs& inputs);

}  // namespace fragpu::property
