#include "cli/job.hpp"

#include <algorithm>

#include "cli/broadcast.hpp"
#include "cli/files.hpp"
#include "cli/input.hpp"
#include "cli/result_type.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

bool names_a_file(const std::string& kernel, const std::vector<Argument>& arguments) {
    if (has_extension(kernel, ".glsl") || has_extension(kernel, ".frag")) return true;
    if (is_index_name(kernel) || std::ranges::count(arguments, kernel, &Argument::name) > 0) return false;
    return path_exists(kernel);
}

std::vector<ElementType> parse_types(const std::vector<std::string>& names) {
    std::vector<ElementType> types;
    for (const std::string& name : names) {
        const std::optional<ElementType> type = type_named(name);
        if (!type) fail(Errc::bad_argument, "--type '", name, "' is not ", type_names);
        types.push_back(*type);
    }
    return types;
}

void check_counts(const RunOptions& options, std::size_t results) {
    const auto check = [&](std::string_view flag, std::size_t given, bool for_each) {
        if (given == 0 || given == results || (given < results && !for_each)) return;
        fail(Errc::bad_argument, flag, " is given ", count_of(given, "time", "times"),
             ", but the kernel has ", count_of(results, "result", "results"));
    };
    check("--type", options.types.size(), true);
    const bool one_archive = options.outputs.size() == 1 && has_extension(options.outputs.front(), ".npz");
    check("-o", options.outputs.size(), !one_archive);
    check("--feed", options.feeds.size(), false);
}

/// The types that the kernel's results are stored as, given the ones that --type asks for.
std::vector<ElementType> stored_types(const compiler::Outline& outline,
                                      const std::vector<ElementType>& asked) {
    std::vector<ElementType> types;
    for (const compiler::Module::Result& result : outline.results) {
        const ElementType type = asked.empty() ? result.element : asked[types.size()];
        if (!can_store(result.value_type, type)) {
            fail(Errc::type_mismatch, "--type ", to_string(type), " does not fit a kernel whose result is ",
                 result.type, "; change the kernel's type");
        }
        types.push_back(type);
    }
    return types;
}

/// A fed array must hold results, so it is read as their type where that is known by now.
void plan_feeds(const std::vector<std::string>& names, Job& job) {
    for (const std::string& name : names) {
        const auto fed = std::ranges::find(job.arguments, name, &Argument::name);
        if (fed == job.arguments.end() || !fed->is_array()) {
            fail(Errc::bad_argument, "--feed '", name, "' is not the name of an array argument");
        }
        if (std::ranges::count(names, name) > 1)
            fail(Errc::bad_argument, "--feed '", name, "' is given twice");
        if (!job.result_types.empty()) {
            const ElementType result = job.result_types[job.feeds.size()];
            if (fed->type.value_or(result) != result) {
                fail(Errc::type_mismatch, "--feed '", name, "' is ", to_string(fed->type.value_or(result)),
                     ", but the result that feeds it is ", to_string(result));
            }
            fed->type_is_a_results = !fed->type;
            fed->type = result;
        }
        job.feeds.push_back(static_cast<std::size_t>(fed - job.arguments.begin()));
    }
}

/// Doubles anywhere make every real number a double, so that none is rounded to float on the way.
Scalar real_type(const Job& job) {
    const bool doubles = std::ranges::count(job.result_types, ElementType::float64) > 0 ||
                         std::ranges::count(job.result_types, ElementType::complex128) > 0 ||
                         std::ranges::count(job.arrays, ElementType::float64, &HostArray::type) > 0;
    return doubles ? Scalar::float64 : Scalar::float32;
}

/// A table's numbers have no type. Like those on the command line, they are floats unless doubles are in use.
void settle_tables(std::vector<Input>& inputs, const Job& job) {
    const auto needs_doubles = [](const Input& input) {
        return input.array.type() == ElementType::float64 && !input.may_be_floats;
    };
    if (real_type(job) == Scalar::float64 || std::ranges::any_of(inputs, needs_doubles)) return;
    for (Input& input : inputs) {
        if (input.may_be_floats) input.array.values = as_floats(input.array.values);
    }
}

/// The array that the result takes after: the first that is fed, or else the first of all.
const Parameter* model_of(const Job& job) {
    if (!job.feeds.empty()) return &job.parameters[job.feeds.front()];
    const auto first =
        std::ranges::find_if(job.parameters, [](const Parameter& p) { return p.element.has_value(); });
    return first == job.parameters.end() ? nullptr : &*first;
}

/// NumPy's usual integers have 64 bits, and a kernel's 32. So unless a kernel file names the larger, it gets
/// the smaller.
void suit_kernel_file(const Argument& argument, const Job& job, HostArray& array) try {
    const ElementType type = array.type();
    const bool names_longs = job.kernel.source.find("int64") != std::string::npos;
    if (type == ElementType::uint16 || (detail::is_long(type) && !names_longs))
        formats::narrow_to_words(array);
} catch (const Error& error) {
    fail(error.code(), argument.value, ": ", error.what(),
         "; a kernel that names int64 or uint64 gets such an array as it is");
}

void plan_parameters(const RunOptions& options, Job& job) {
    const formats::TableOptions table_flags = parse_table_flags(options);
    std::vector<Input> inputs;
    for (Argument& argument : job.arguments) {
        Input& input = inputs.emplace_back(argument.is_array() ? load_input(argument, table_flags) : Input{});
        if (input.element) argument.type = input.element;
        if (!argument.type && !job.kernel.source.empty()) suit_kernel_file(argument, job, input.array);
        job.warnings.insert(job.warnings.end(), input.warnings.begin(), input.warnings.end());
        if (argument.type_is_a_results && input.array.lost_detail) {
            const std::string_view type = to_string(argument.type.value_or(input.array.type()));
            job.warnings.push_back(concat("'", argument.name, "' loses precision or colour as ", type,
                                          ", the type of the result that feeds it; ", type, ':',
                                          argument.name, '=', argument.value, " allows that"));
        }
    }
    settle_tables(inputs, job);
    for (Input& input : inputs) job.arrays.push_back(std::move(input.array));
    for (std::size_t k = 0; k < job.arguments.size(); ++k) {
        const Argument& argument = job.arguments[k];
        job.parameters.push_back(argument.is_array() ? array_parameter(argument, job.arrays[k])
                                                     : number_parameter(argument, real_type(job)));
    }
    if (const Parameter* const model = model_of(job)) {
        job.original = inputs[static_cast<std::size_t>(model - job.parameters.data())].original;
    }
    for (std::size_t k = 0; k < inputs.size(); ++k) {
        const std::optional<ElementType> element = job.parameters[k].element;
        const bool has_alpha = (element ? components_in(*element) : job.arguments[k].numbers.size()) == 4;
        if (has_alpha && !inputs[k].original.stays_opaque) job.original.stays_opaque = false;
    }
}

void plan_shape(const std::optional<std::string>& shape, Job& job) {
    const Parameter* const model = model_of(job);
    if (!shape && model == nullptr) {
        fail(Errc::bad_argument, "no argument is an array, so give the result's shape, as in --shape 10");
    }
    job.result_extents = shape ? parse_shape(*shape) : model->extents;
    for (const std::size_t fed : job.feeds) {
        const Parameter& array = job.parameters[fed];
        if (array.extents == job.result_extents) continue;
        fail(Errc::shape_mismatch, "--feed '", array.name, "' has shape ", as_tuple(array.extents),
             ", but the result has shape ", as_tuple(job.result_extents));
    }
}

/// Brackets that the user did not write follow the array's first read. One that is only passed on, as to
/// sample(), has a pair for each axis.
void plan_brackets(std::string_view name, const compiler::Calls& calls, Job& job) {
    for (std::size_t k = 0; k < job.parameters.size(); ++k) {
        Parameter& array = job.parameters[k];
        if (!array.element || !job.arguments[k].brackets.empty()) continue;
        const auto call = calls.find(array.name);
        const std::size_t count =
            call != calls.end() ? call->second : std::max<std::size_t>(array.extents.size(), 1);
        if (count != 1 && (count == 0 || count != array.extents.size())) {
            fail(Errc::shape_mismatch, name, " gives '", array.name, "' ",
                 count_of(count, "index", "indices"), ", but its shape is ", as_tuple(array.extents),
                 "; give one flat index, or one for each axis");
        }
        for (std::size_t axis = 1; axis < count; ++axis) array.brackets += "[]";
    }
}

/// Finds what a kernel includes from the folder that holds its file.
Include files_beside(const std::string& kernel) {
    return [folder = native_path(kernel).parent_path()](std::string_view name) -> std::optional<std::string> {
        const std::u8string utf8 = (folder / native_path(name)).u8string();
        return read_included({utf8.begin(), utf8.end()});
    };
}

void plan_file(const RunOptions& options, const compiler::Target& target, Job& job) {
    const std::string& name = options.kernel;
    job.kernel = {read_file(name), {.name = name, .include = files_beside(name)}};
    const compiler::Outline outline = outline_of(job.kernel.source, job.kernel.options, target);
    check_counts(options, outline.results.size());
    job.result_types = stored_types(outline, parse_types(options.types));
    for (const Signature::Result& result : outline.results) job.result_names.push_back(result.name);
    plan_feeds(options.feeds, job);
    plan_parameters(options, job);
    plan_shape(options.shape, job);
    plan_brackets(name, outline.calls, job);
    if (outline.indices > 1 && outline.indices != job.result_extents.size()) {
        fail(Errc::shape_mismatch, name, ": gpu() takes ", outline.indices,
             " indices, but the result's shape is ", as_tuple(job.result_extents), "; set it with --shape");
    }
    job.original.stays_opaque = false;
}

void plan_expression(const RunOptions& options, const compiler::Target& target, Job& job) {
    check_counts(options, 1);
    job.result_types = parse_types(options.types);
    plan_feeds(options.feeds, job);
    plan_parameters(options, job);
    plan_shape(options.shape, job);

    const Expression expression(options.kernel, real_type(job));
    plan_broadcasts(expression, options.shape.has_value(), job);
    plan_brackets(expression_name, expression.calls(), job);
    const compiler::Type value =
        noting_parameters(job, [&] { return expression.type(job.parameters, target); });
    if (job.result_types.empty()) job.result_types = {usual_type(value, model_of(job), job)};
    check_components(value, job.result_types.front());
    job.kernel = expression.kernel(job.result_types.front(), shape_of(job.result_extents).rank());
    if (components_in(job.result_types.front()) != 4 || expression.sets_alpha())
        job.original.stays_opaque = false;
}

}  // namespace

Job plan_job(const RunOptions& options, const DeviceInfo& device) {
    Job job;
    job.arguments = parse_arguments(options.arguments);
    if (names_a_file(options.kernel, job.arguments)) {
        plan_file(options, compiler::target_of(device), job);
    } else {
        plan_expression(options, compiler::target_of(device), job);
    }
    return job;
}

std::vector<ResultForm> result_forms(const Job& job) {
    std::vector<ResultForm> forms(job.result_types.size());
    for (std::size_t k = 0; k < forms.size(); ++k) {
        forms[k] = {.name = k < job.result_names.size() ? job.result_names[k] : "",
                    .heading = concat("result ", k + 1),
                    .type = job.result_types[k],
                    .extents = job.result_extents,
                    .shaped_by = "--shape ",
                    .original = job.original};
    }
    return forms;
}

}  // namespace fragpu::cli
