#include "cli/clc_job.hpp"

#include <algorithm>
#include <utility>

#include "clc/parameters.hpp"
#include "clc/runner.hpp"
#include "cli/files.hpp"
#include "cli/input.hpp"
#include "compiler/clc/limits.hpp"
#include "formats/text.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

using ClcKernel = compiler::clc::Function;

const std::string& name_at(const ClcKernel& kernel, std::size_t at) {
    return kernel.parameters[at].variable->name;
}

std::optional<std::size_t> place_named(const ClcKernel& kernel, std::string_view name) {
    for (std::size_t at = 0; at < kernel.parameters.size(); ++at) {
        if (name_at(kernel, at) == name) return at;
    }
    return std::nullopt;
}

/// As in "scale(__global float* y, int n)".
std::string signature_of(const ClcKernel& kernel) {
    std::vector<std::string> parameters(kernel.parameters.size());
    for (std::size_t at = 0; at < parameters.size(); ++at)
        parameters[at] = concat(to_string(kernel.parameters[at].variable->type), ' ', name_at(kernel, at));
    return concat(kernel.name, '(', join(parameters), ')');
}

void plan_range(const RunOptions& options, const ClcKernel& kernel, clc::Launch& launch) {
    if (!options.global)
        fail(Errc::bad_argument, "give the number of work-items, as in --global 1000 or --global 640,480");
    const Extents global = parse_extents(*options.global, "--global");
    if (global.size() > launch.global.size()) fail(Errc::bad_argument, "--global has at most 3 dimensions");
    launch.dimensions = global.size();
    std::ranges::copy(global, launch.global.begin());
    const auto read_into = [&](clc::Sizes& sizes, const std::string& text, std::string_view flag) {
        const Extents given = parse_extents(text, flag);
        if (given.size() != global.size()) {
            fail(Errc::shape_mismatch, flag, " has ", count_of(given.size(), "dimension", "dimensions"),
                 ", but --global has ", global.size());
        }
        std::ranges::copy(given, sizes.begin());
    };
    if (options.offset) read_into(launch.offset, *options.offset, "--offset");
    if (!options.local) return;
    clc::Sizes local{1, 1, 1};
    read_into(local, *options.local, "--local");
    clc::check_groups(kernel, global, std::span(local).first(global.size()));
    launch.local = local;
}

clc::LocalBytes local_memory(const Argument& argument, const ClcType& element) {
    const std::size_t count = formats::count_in(argument.value).value_or(0);
    if (count == 0) fail(Errc::bad_argument, "give its number of elements, as in ", argument.name, "=64");
    const std::size_t size =
        element.kind == ClcType::Kind::nothing ? 1 : std::max<std::size_t>(size_of(element), 1);
    const std::size_t most = compiler::clc::limits::local_bytes / size;
    if (count > most)
        fail(Errc::limit_exceeded, "local memory has room for ", most, " elements, not ", count);
    return {count * size};
}

void add_clc_argument(const Argument& argument, const ClcType& type, const formats::TableOptions& table_flags,
                      ClcJob& job) try {
    const bool is_buffer = type.is_pointer() && type.element->space != compiler::clc::Space::local;
    if (!argument.qualifier.empty()) fail(Errc::bad_argument, argument.qualifier, ": is not for OpenCL C");
    if (!argument.brackets.empty()) fail(Errc::bad_argument, "brackets are not for OpenCL C");
    if (argument.type && !is_buffer)
        fail(Errc::bad_argument, "it has the kernel's type, and takes no prefix");
    if (is_buffer) {
        if (argument.value != "null")
            job.buffers[job.launch.arguments.size()] = load_buffer(argument, *type.element, table_flags);
        job.launch.arguments.emplace_back(clc::Bytes{});
    } else if (type.is_pointer()) {
        job.launch.arguments.emplace_back(local_memory(argument, *type.element));
    } else {
        job.launch.arguments.emplace_back(value_from(type, argument.value));
    }
} catch (const Error& error) {
    fail(error.code(), "argument '", argument.name, "' (", to_string(type), "): ", error.what());
}

void plan_clc_arguments(const RunOptions& options, const ClcKernel& kernel, ClcJob& job) {
    const std::vector<Argument> given = parse_arguments(options.arguments, Typing::by_kernel);
    for (const Argument& argument : given) {
        if (!place_named(kernel, argument.name))
            fail(Errc::bad_argument, "argument '", argument.name, "' is not a parameter of ",
                 signature_of(kernel));
    }
    std::vector<std::string> missing;
    for (const auto& parameter : kernel.parameters) {
        const std::string& name = parameter.variable->name;
        if (std::ranges::find(given, name, &Argument::name) == given.end()) missing.push_back(name);
    }
    if (!missing.empty())
        fail(Errc::bad_argument, "give NAME=VALUE for ", join(missing), " in ", signature_of(kernel));

    const formats::TableOptions table_flags = parse_table_flags(options);
    for (const auto& parameter : kernel.parameters) {
        const Argument& argument = *std::ranges::find(given, parameter.variable->name, &Argument::name);
        add_clc_argument(argument, parameter.variable->type, table_flags, job);
    }
}

/// By its code, since many kernels leave out the `const` of what they only read.
void find_written(const clc::Code& code, ClcJob& job) {
    const std::vector<clc::Parameter> parameters = clc::parameters_of(code);
    for (const auto& [at, buffer] : job.buffers) {
        if (parameters[at].is_written) job.written.push_back(at);
    }
}

std::size_t buffer_named(const std::string& name, std::string_view flag, const ClcKernel& kernel,
                         const ClcJob& job) {
    const std::optional<std::size_t> place = place_named(kernel, name);
    if (!place || !job.buffers.contains(*place))
        fail(Errc::bad_argument, flag, " '", name, "' is not the name of a buffer in ", signature_of(kernel));
    return *place;
}

[[noreturn]] void refuse_count(std::string_view flag, std::size_t given, std::string_view advice,
                               const ClcKernel& kernel, const ClcJob& job) {
    std::vector<std::string> names(job.written.size());
    std::ranges::transform(job.written, names.begin(), [&](std::size_t at) { return name_at(kernel, at); });
    fail(Errc::bad_argument, flag, " is given ", count_of(given, "time", "times"),
         ", but the kernel stores to ", names.empty() ? "no buffer" : join(names), advice);
}

void plan_clc_feeds(const std::vector<std::string>& names, const ClcKernel& kernel, ClcJob& job) {
    if (names.size() > job.written.size()) refuse_count("--feed", names.size(), "", kernel, job);
    for (const std::string& name : names) {
        if (std::ranges::count(names, name) > 1)
            fail(Errc::bad_argument, "--feed '", name, "' is given twice");
        const std::size_t source = job.written[job.feeds.size()];
        const ClcBuffer& from = job.buffers[source];
        const ClcBuffer& to = job.buffers[job.feeds.emplace_back(buffer_named(name, "--feed", kernel, job))];
        if (from.array.type() == to.array.type() && from.scalars_in_memory() == to.scalars_in_memory())
            continue;
        fail(Errc::shape_mismatch, "--feed '", name, "' has ", to.scalars_in_memory(), " of ",
             to_string(to.array.type()), ", but '", name_at(kernel, source), "', which feeds it, has ",
             from.scalars_in_memory(), " of ", to_string(from.array.type()));
    }
}

void plan_results(const std::vector<std::string>& outputs, const ClcKernel& kernel, ClcJob& job) {
    for (const std::string& word : outputs) {
        const std::string name = word.substr(0, word.find('='));
        const bool is_named = name != word && is_name(name);
        if (is_named) job.results.push_back(buffer_named(name, "-o", kernel, job));
        job.paths.push_back(is_named ? word.substr(name.size() + 1) : word);
    }
    if (job.results.empty()) {
        job.results = job.written;
        const bool one_archive =
            outputs.size() == 1 && has_extension(outputs[0], ".npz") && !job.written.empty();
        if (!outputs.empty() && outputs.size() != job.written.size() && !one_archive)
            refuse_count("-o", outputs.size(), "; -o NAME=FILE saves one buffer", kernel, job);
    } else if (job.results.size() != outputs.size()) {
        fail(Errc::bad_argument, "if one -o names its buffer, as in -o NAME=FILE, they all must");
    }

    Original original;  // The first picture among the arguments.
    for (const auto& [at, buffer] : job.buffers) {
        if (original.depth == 0) original = buffer.original;
    }
    original.stays_opaque = false;
    for (const std::size_t at : job.results) {
        const std::string& name = name_at(kernel, at);
        const HostArray& array = job.buffers[at].array;
        job.forms.push_back({name, name, array.type(), array.extents, name + "=zeros:", original});
    }
}

}  // namespace

ClcJob plan_clc_job(const RunOptions& options, const clc::Code& code) {
    ClcJob job;
    plan_clc_arguments(options, code.kernel, job);
    plan_range(options, code.kernel, job.launch);
    find_written(code, job);
    plan_clc_feeds(options.feeds, code.kernel, job);
    plan_results(options.outputs, code.kernel, job);
    return job;
}

}  // namespace fragpu::cli
