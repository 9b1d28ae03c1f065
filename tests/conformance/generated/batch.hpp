#pragma once

#include <map>

#include "conformance/generated/kernel.hpp"

namespace fragpu::generated {

/// What a run of a batch showed.
struct Outcome {
    std::size_t programs = 0;
    std::size_t compared = 0;     ///< Elements.
    std::size_t unspecified = 0;  ///< Elements for which the language allows more than one result.
    std::string fault{};          ///< Empty if the device and the host agree.

    Outcome& operator+=(const Outcome& other);
};

/// Random kernels in one program, because compiling takes far longer than running. Each computes its own part
/// of the result.
class Batch {
public:
    Batch(std::size_t seed, std::size_t size);

    /// Kernels that together pass a limit get a program each.
    Outcome run(const GPU& gpu) const;

    /// Leaves out kernels, and then pieces of those that remain, for as long as a fault remains too.
    void shrink(const GPU& gpu);

    /// The parameters, the scalar arguments and the source.
    std::string description() const;

private:
    Outcome run_apart(const GPU& gpu) const;
    Kernel kernel(std::size_t place) const;
    std::string source(const std::map<std::size_t, Kernel>& kernels) const;
    std::map<std::size_t, Kernel> kernels() const;
    std::vector<std::uint32_t> digests(const GPU& gpu, const GPUProgram& program) const;
    void compare(std::size_t place, const Kernel& kernel, const std::vector<std::uint32_t>& found,
                 Outcome& outcome) const;
    void shrink_kernel(const GPU& gpu, std::size_t place);

    Random random_;
    Inputs inputs_;
    /// Whether the result is a uint, of which four share a texel. A vec4 compiles in a quarter of the time.
    bool shares_texels_;
    std::vector<std::size_t> seeds_;
    std::map<std::size_t, Cuts> kept_;  ///< By their places in the batch.
};

}  // namespace fragpu::generated
