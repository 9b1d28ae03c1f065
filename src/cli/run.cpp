#include "cli/run.hpp"

#include <algorithm>
#include <iostream>

#include <fragpu/fragpu.hpp>

#include "cli/clc_run.hpp"
#include "cli/device_array.hpp"
#include "cli/input.hpp"
#include "cli/job.hpp"
#include "cli/output.hpp"
#include "cli/steps.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

void check_options(const RunOptions& options) {
    const std::string& kernel = options.kernel;
    const std::size_t equals = kernel.find('=');
    const bool assigns =
        equals != std::string::npos && is_name(kernel.substr(0, equals)) && kernel[equals + 1] != '=';
    if (assigns || is_named_as_data(kernel)) {
        fail(Errc::bad_argument, "'", kernel,
             "' is not an expression or a kernel file, which must come first");
    }
    if (options.global || options.local || options.offset || !options.definitions.empty() ||
        !options.include_folders.empty() || options.build_options) {
        fail(Errc::bad_argument,
             "--global, --local, --offset, -D, -I and --build-options are for a .cl file");
    }
    if (options.steps && options.feeds.empty()) {
        fail(Errc::bad_argument, "--steps needs --feed, to name the array that each step's result replaces");
    }
}

/// Adds what the flags say to the options that the job has.
GPUProgram compile(const GPU& gpu, const Job& job, const RunOptions& flags, std::ostream& printed) {
    ProgramOptions options = job.kernel.options;
    options.checks = flags.checks;
    options.max_turns = flags.max_turns;
    options.print = [&printed](std::string_view text) { printed << text << std::flush; };
    return noting_parameters(
        job, [&] { return gpu.program(parameter_list(job.parameters), job.kernel.source, options); });
}

/// The library's errors speak to a C++ programmer.
std::string in_own_terms(const Error& error) {
    constexpr std::string_view option = "set ProgramOptions::max_turns";
    std::string message = without_generated_text(error.what());
    if (const std::size_t at = message.find(option); at != std::string::npos)
        message.replace(at, option.size(), "give --max-turns");
    return message;
}

/// Frees the job's arrays as it uploads them.
std::vector<HostArray> execute(const GPU& gpu, const GPUProgram& program, Job& job, std::size_t steps) {
    Args args;
    std::vector<DeviceArray> inputs(job.parameters.size());
    for (std::size_t k = 0; k < inputs.size(); ++k) {
        const Parameter& parameter = job.parameters[k];
        const std::vector<double>& numbers = job.arguments[k].numbers;
        if (parameter.element) {
            inputs[k] = upload(gpu, *parameter.element, std::exchange(job.arrays[k], {}), parameter.extents);
            std::visit([&](const auto& memory) { args.set(parameter.name, memory); }, inputs[k]);
        } else if (numbers.size() == 1) {
            args.set(parameter.name, numbers.front());
        } else {
            args.set(parameter.name, numbers);
        }
    }

    // A result that feeds an array is written over it: reads still see the step before.
    std::vector<DeviceArray> fresh(job.result_types.size());
    const auto result = [&](std::size_t k) -> DeviceArray& {
        return k < job.feeds.size() ? inputs[job.feeds[k]] : fresh[k];
    };
    std::vector<Output> outputs;
    for (std::size_t k = 0; k < fresh.size(); ++k) {
        if (k >= job.feeds.size()) fresh[k] = zeros(gpu, job.result_types[k], job.result_extents);
        std::visit([&](auto& memory) { outputs.emplace_back(memory); }, result(k));
    }

    repeat(gpu, steps, [&] { program.exec_into(outputs, args); });

    std::vector<HostArray> results(outputs.size());
    for (std::size_t k = 0; k < results.size(); ++k) results[k] = download(result(k), job.result_extents);
    return results;
}

}  // namespace

void run(const RunOptions& options) {
    if (options.steps == 0) fail(Errc::bad_argument, "--steps must be at least 1");
    if (names_opencl_c(options.kernel)) return run_opencl_c(options);
    check_options(options);
    Outputs outputs(options);

    const GPU gpu;
    Job job = plan_job(options, gpu.info());
    outputs.plan(result_forms(job));
    for (const std::string& warning : job.warnings) std::cerr << "fragpu: warning: " << warning << '\n';

    try {
        const GPUProgram program =
            compile(gpu, job, options, outputs.use_standard_output() ? std::cerr : std::cout);
        outputs.write(execute(gpu, program, job, options.steps.value_or(1)));
    } catch (const Error& error) {
        fail(error.code(), in_own_terms(error));
    }
}

}  // namespace fragpu::cli
