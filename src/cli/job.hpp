#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <fragpu/device_info.hpp>

#include "cli/expression.hpp"
#include "cli/paint.hpp"
#include "cli/parameter.hpp"
#include "cli/result_form.hpp"
#include "cli/run.hpp"
#include "cli/types.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {

/// A `fragpu run` command with its files read and everything left open decided.
struct Job {
    KernelText kernel;

    std::vector<Argument> arguments;
    std::vector<Parameter> parameters;  ///< One for each argument.
    std::vector<HostArray> arrays;      ///< One for each argument; empty for a number.

    std::vector<ElementType> result_types;
    std::vector<std::string> result_names;  ///< Those that a kernel file gives them.
    Extents result_extents;
    Original original;
    std::vector<std::size_t> feeds;  ///< The argument that the first result feeds, the second, and so on.

    std::vector<std::string> warnings;
};

/// Throws if the options do not fit the kernel, the arrays or each other.
Job plan_job(const RunOptions& options, const DeviceInfo& device);

std::vector<ResultForm> result_forms(const Job& job);

/// Returns what `compile` does. If that finds a mistake, the error shows the parameter list too.
template <class Compile>
auto noting_parameters(const Job& job, const Compile& compile) {
    try {
        return compile();
    } catch (const Error& error) {
        const std::string list = parameter_list(job.parameters);
        fail(error.code(), error.what(), "\nnote: the arguments declare ", list.empty() ? "nothing" : list);
    }
}

}  // namespace fragpu::cli
