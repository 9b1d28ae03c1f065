#include "cli/clc_run.hpp"

#include <algorithm>
#include <iostream>
#include <map>
#include <memory>
#include <utility>

#include "clc/runner.hpp"
#include "cli/clc_job.hpp"
#include "cli/device_array.hpp"
#include "cli/files.hpp"
#include "cli/output.hpp"
#include "cli/steps.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

/// The file's part of `FILE.cl` or `FILE.cl:KERNEL`.
std::string_view source_path_in(std::string_view word) {
    return has_extension(word, ".cl") ? word : word.substr(0, word.rfind(':'));
}

/// One word of build options, which stands for exactly `value`.
std::string build_option(std::string_view flag, std::string_view value) {
    std::string word =
        concat('\n', flag, "\"\"");  // The quotes keep an empty value from taking the next word.
    for (const char c : value) {
        const bool is_blank = c == ' ' || (c >= '\t' && c <= '\r');
        append(word, is_blank || c == '"' || c == '\'' ? "\\" : "", is_blank ? ' ' : c);
    }
    return word;
}

std::shared_ptr<const compiler::clc::Unit> build_file(const std::string& path, const RunOptions& options) {
    compiler::clc::SourceFile file{path, read_file(path), options.build_options.value_or(""),
                                   [](std::string_view name) { return read_included(std::string(name)); }};
    for (const std::string& definition : options.definitions) file.options += build_option("-D", definition);
    for (const std::string& folder : options.include_folders) file.options += build_option("-I", folder);
    return compiler::clc::build({&file, 1});
}

const compiler::clc::Function& choose_kernel(const compiler::clc::Unit& unit, std::string_view word) {
    const std::string_view path = source_path_in(word);
    if (unit.kernels.empty()) fail(Errc::bad_argument, path, " has no __kernel function");
    if (path == word && unit.kernels.size() == 1) return *unit.kernels[0];
    const std::string_view name = word.substr(std::min(path.size() + 1, word.size()));
    std::vector<std::string> names;
    for (const auto* kernel : unit.kernels) {
        if (kernel->name == name) return *kernel;
        names.push_back(kernel->name);
    }
    if (!name.empty()) fail(Errc::bad_argument, path, " has no kernel '", name, "'; it has ", join(names));
    fail(Errc::bad_argument, path, " has ", join(names), "; choose one, as in ", path, ':', names[0]);
}

/// Frees the buffer's values.
DeviceArray upload_buffer(const GPU& gpu, ClcBuffer& buffer) {
    const ElementType type = buffer.array.type();
    const Extents flat{buffer.scalars_in_memory()};
    Values values = std::exchange(buffer.array.values, no_values(type));
    if (std::visit([](const auto& numbers) { return numbers.empty(); }, values))
        return zeros(gpu, type, flat);
    return upload(gpu, type, {flat, buffer.is_padded ? with_stride(values, 3, 4) : std::move(values)}, flat);
}

HostArray download_buffer(const DeviceArray& memory, const ClcBuffer& buffer) {
    HostArray array = download(memory, buffer.array.extents);
    if (buffer.is_padded) array.values = with_stride(array.values, 4, 3);
    array.is_complex = buffer.array.is_complex;
    return array;
}

clc::Bytes bytes_of_array(const DeviceArray& array) {
    detail::ArrayState* state =
        std::visit([](const auto& memory) { return detail::Access::array(memory).state(); }, array);
    return {state, 0, state->data.bytes()};
}

std::vector<HostArray> launch_steps(const GPU& gpu, clc::Runner& runner, ClcJob& job, std::size_t steps) {
    std::map<std::size_t, DeviceArray> arrays;
    for (auto& [at, buffer] : job.buffers) arrays[at] = upload_buffer(gpu, buffer);

    bool is_first = true;
    repeat(gpu, steps, [&] {
        if (!std::exchange(is_first, false)) {
            // All are copied before any is replaced, as one result may feed another.
            std::vector<DeviceArray> copies(job.feeds.size());
            for (std::size_t k = 0; k < copies.size(); ++k)
                copies[k] = std::visit([](const auto& memory) { return DeviceArray(memory.clone()); },
                                       arrays[job.written[k]]);
            for (std::size_t k = 0; k < copies.size(); ++k) arrays[job.feeds[k]] = std::move(copies[k]);
        }
        for (const auto& [at, array] : arrays) job.launch.arguments[at] = bytes_of_array(array);
        runner.run(job.launch);
    });

    // A fault may show only when what the kernel wrote is read, whether or not that is asked for.
    for (const std::size_t at : job.written) {
        if (std::ranges::count(job.results, at) == 0) download_buffer(arrays[at], job.buffers[at]);
    }
    std::vector<HostArray> results(job.results.size());
    for (std::size_t k = 0; k < results.size(); ++k)
        results[k] = download_buffer(arrays[job.results[k]], job.buffers[job.results[k]]);
    return results;
}

}  // namespace

bool names_opencl_c(std::string_view word) { return has_extension(source_path_in(word), ".cl"); }

void run_opencl_c(const RunOptions& options) {
    if (options.shape || !options.types.empty() || options.checks.nan || options.checks.bounds ||
        options.max_turns) {
        fail(Errc::bad_argument,
             "--shape, --type, --check and --max-turns are not for OpenCL C: its buffers ",
             "have their own shapes and types, as in y=zeros:480,640, and every access is checked");
    }
    const auto unit = build_file(std::string(source_path_in(options.kernel)), options);
    const compiler::clc::Function& kernel = choose_kernel(*unit, options.kernel);

    const GPU gpu;
    clc::Runner runner(detail::Access::device(gpu), unit, kernel);
    ClcJob job = plan_clc_job(options, runner.code());
    RunOptions destinations = options;
    destinations.outputs = job.paths;
    Outputs outputs(destinations);
    outputs.plan(job.forms);
    for (const auto& [at, buffer] : job.buffers) {
        for (const std::string& warning : buffer.warnings)
            std::cerr << "fragpu: warning: " << warning << '\n';
    }

    std::ostream& printed = outputs.use_standard_output() && !job.results.empty() ? std::cerr : std::cout;
    job.launch.print = [&printed](std::string_view text) { printed << text << std::flush; };
    outputs.write(launch_steps(gpu, runner, job, options.steps.value_or(1)));
}

}  // namespace fragpu::cli
