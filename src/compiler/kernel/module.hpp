#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/options.hpp>

#include "compiler/ir/ir.hpp"
#include "compiler/kernel/format.hpp"
#include "compiler/kernel/library.hpp"
#include "compiler/kernel/parameters.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

/// A program as its user wrote it, preprocessed.
struct Kernel {
    ProgramOptions options;
    std::vector<Parameter> parameters;
    Source source;
    Tokens tokens{};
    bool names_f64 = false;  ///< Then all its doubles are computed in integers.
};

Kernel read_kernel(std::string_view parameters, std::string_view source, const ProgramOptions& options,
                   const Target& target);

/// An `extent_of` with a constant axis, which a run checks against the array's rank.
struct AxisUse {
    std::size_t parameter = 0;  ///< The number of parameters stands for the result.
    std::size_t axis = 0;
    std::size_t offset = 0;
};

/// A kernel that has been checked, as IR.
struct Module {
    struct Result : Signature::Result {
        Type value_type{};
    };

    Module(const Kernel& read, Library& built_in) : kernel(read), options(read.options), library(built_in) {}

    const Kernel& kernel;
    const ProgramOptions& options;
    Library& library;

    std::deque<ir::Function> functions{};
    ir::Function element{};  ///< Computes one element: the scalars of all its results.

    std::size_t offset = 0;  ///< Of the name `gpu`.
    std::size_t indices = 1;
    std::vector<Result> results{};

    std::vector<AxisUse> axis_uses{};
    std::vector<Format> formats{};
    std::size_t cost = 0;        ///< Before it is simplified.
    bool has_stand_ins = false;  ///< It only shows that the kernel is right for some constants.
    bool has_loops = false;
    bool says_precise = false;
    bool says_highp = false;
};

/// The components of each const parameter, by its place in the list.
using Constants = std::vector<std::vector<double>>;

/// Throws for every mistake in the kernel, with its line. Without `constants`, a mistake that their values
/// might cure is let through. The module refers to the kernel and to the library.
std::unique_ptr<Module> parse(const Kernel& kernel, Libraries& libraries, const Constants& constants = {});

// Steps of parse(), for the front ends that read less than a kernel.

struct Context;
class Parser;

/// Returns the code that sets the named extents.
ir::Block declare_parameters(Context& context, Parser& parser, const Constants& constants = {});

/// Sets the module's indices and results.
void read_signature(Module& module, const Overload& gpu);

[[noreturn]] void refuse_without_gpu(const Kernel& kernel);

}  // namespace fragpu::compiler
