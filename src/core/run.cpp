#include "core/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/device.hpp"
#include "core/fault_messages.hpp"
#include "core/passes.hpp"
#include "core/tiles.hpp"

namespace fragpu::detail {
namespace {

using compiler::Method;
using compiler::Variant;

/// Of each argument, if the plan can use them; see compiler/analysis/measures.hpp.
std::vector<std::int64_t> measures_of(const Run& run) {
    const compiler::Plan& plan = run.code->plan();
    std::vector<std::int64_t> measures;
    for (std::size_t at = 0; plan.has_schedules && at < run.arguments.size(); ++at) {
        const compiler::Parameter& parameter = plan.module.kernel.parameters[at];
        const Shape& shape = run.arguments[at].array.shape;
        const bool matters = plan.measures[at].places_reads || plan.measures[at].ends_loops;
        measures.push_back(
            !matters ? 0
            : !parameter.is_array()
                ? static_cast<std::int64_t>(run.arguments[at].numbers[0])
                : static_cast<std::int64_t>(parameter.rank() == 1 ? shape.size() : shape[shape.rank() - 1]));
    }
    return measures;
}

std::vector<compiler::Given> given_to(const Run& run) {
    std::vector<compiler::Given> given;
    given.reserve(run.arguments.size() + 1);
    for (const Bound& argument : run.arguments)
        given.push_back({argument.components(), argument.array.shape});
    given.push_back({.shape = run.outputs[0].shape});
    return given;
}

/// A GPU's shared memory is several times as quick as a fetch. A processor's is slower. The copy costs
/// more than a few reads, so only a loop repays it.
void stage_small_arrays(Variant& variant, const Run& run, bool is_software) {
    const compiler::Plan& plan = run.code->plan();
    const bool gains = variant.tuning == Method::Tuning::eager || (!is_software && variant.room.elements > 1);
    if (!variant.compute || !gains) return;
    std::size_t staged = 0;
    for (std::size_t at = 0; at < run.arguments.size() && staged < compiler::most_staged_arrays; ++at) {
        const ArrayData& array = run.arguments[at].array;
        variant.arguments[at].is_staged = plan.read_in_loops.contains(at) && array.texture &&
                                          array.texels() <= compiler::most_staged_texels;
        staged += variant.arguments[at].is_staged ? 1U : 0U;
    }
}

/// All of a run's variant but its outputs and its room.
Variant variant_for(const Run& run, const Method& method, std::span<const std::int64_t> measures) {
    const compiler::Plan& plan = run.code->plan();
    const Shape& shape = run.outputs[0].shape;
    Variant variant = base_variant(plan, method, shape, measures);
    variant.arguments.resize(run.arguments.size());  // A job about words has more.
    const bool may_share = !variant.one_lane || variant.tuning != Method::Tuning::off;
    for (std::size_t at = 0; at < run.arguments.size(); ++at) {
        const ArrayData& array = run.arguments[at].array;
        if (!array.texture) continue;
        variant.arguments[at].layered = array.texture->layout().layered();
        variant.arguments[at].matches =
            may_share && plan.has_near_reads(at) && matches_result(plan, array.shape, shape);
    }
    return variant;
}

Engine engine_of(const Method& method) { return method.compute ? Engine::compute : Engine::fragment; }

EachTexel range_of(const Variant& variant) {
    return {engine_of(variant), variant.one_lane ? variant.lanes() : 1, variant.phases};
}

Dispatch pass_of(Device& device, ShaderCache& shaders, const Run& run, const Variant& variant,
                 compiler::Grid grid) {
    const compiler::Plan& plan = run.code->plan();
    const auto [shader, scheduled] = run.code->compile(shaders, variant);
    Dispatch pass{.shader = shader, .range = range_of(scheduled), .is_slow = plan.loops > 0};
    pass.inputs.reserve(run.arguments.size());
    for (std::size_t at = 0; at < run.arguments.size(); ++at) {
        const Bound& argument = run.arguments[at];
        if (argument.array.texture) {
            pass.inputs.push_back(argument.array);
        } else if (const compiler::Parameter& parameter = plan.module.kernel.parameters[at];
                   !parameter.is_const) {
            if (!parameter.value_type.holds_doubles()) pass.uniforms.push_back(argument.numbers);
            for (std::size_t part = 0; parameter.value_type.holds_doubles() && part < argument.number_count;
                 ++part)
                pass.uniforms.push_back({argument.numbers[part]});
        }
    }
    for (const Variant::Output& output : variant.outputs) pass.targets.push_back(run.outputs[output.result]);
    grid.is_padded = scheduled.pads_rows();
    if (scheduled.needs_untiling())
        pass.range = each_tile(device, engine_of(variant), grid, scheduled.tile, pass.targets);
    return pass;
}

void watch_loops(Dispatch& pass, ShaderCache& shaders, const Run& run, const Variant& variant,
                 std::size_t budget) {
    pass.describe_cut = [code = run.code, budget](std::uint32_t site) {
        return describe_cut(code->plan(), site, budget);
    };
    pass.prepare_second_attempt = [&shaders, run, job = variant.job,
                                   outputs = variant.outputs](Dispatch& again) {
        Variant in_phases = variant_for(run, {.canary = true, .phases = true, .job = job}, {});
        in_phases.outputs = outputs;
        again.shader = run.code->compile(shaders, in_phases).shader;
        again.range = range_of(in_phases);
    };
}

void watch_faults(Dispatch& pass, const Run& run) {
    std::vector<Shape> shapes;
    for (const Bound& argument : run.arguments) shapes.push_back(argument.array.shape);
    shapes.push_back(run.outputs[0].shape);
    pass.describe_fault = [code = run.code, shapes = std::move(shapes)](std::uint32_t site,
                                                                        std::size_t element) {
        return describe_fault(code->plan(), site, element, shapes);
    };
}

}  // namespace

Facts facts_of(const CompiledKernel& kernel, std::span<const Bound> arguments, const Shape& shape) {
    const auto is_large = [](double number) { return std::abs(number) > compiler::most_that_is_small; };
    const auto has_large_side = [&](const Shape& of) {  // An empty array can have a long axis.
        std::size_t longest = of.size();
        for (std::size_t axis = 0; axis < of.rank(); ++axis) longest = std::max(longest, of[axis]);
        return is_large(static_cast<double>(longest));
    };
    const compiler::Module& module = kernel.checked();
    Facts facts;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const compiler::Parameter& parameter = module.kernel.parameters[at];
        const std::span<const double> numbers = arguments[at].components();
        if (module.has_stand_ins)
            facts.constants.emplace_back(numbers.begin(),
                                         parameter.is_const ? numbers.end() : numbers.begin());
        if (!module.has_loops) continue;
        facts.is_large.push_back(parameter.is_array() ? has_large_side(arguments[at].array.shape)
                                                      : parameter.value_type.holds_integers() &&
                                                            std::ranges::any_of(numbers, is_large));
    }
    if (module.has_loops) facts.is_large.push_back(has_large_side(shape));
    return facts;
}

Method method_for(const Device& device, const compiler::Plan& plan) {
    return {.compute = device.engine() == Engine::compute,
            .canary = plan.loops > 0 && device.needs_canary(),
            .tuning = device.tuning()};
}

std::size_t max_results(const Device& device, const compiler::Plan& plan, const Method& method) {
    const Engine engine = engine_of(method);
    return method.canary || !plan.faults.empty() ? device.max_targets_with_report(engine)
                                                 : device.max_targets(engine);
}

std::vector<Dispatch> passes_of(Device& device, ShaderCache& shaders, const Run& run, const Method& method) {
    const std::vector<std::int64_t> measures = measures_of(run);
    Variant variant = variant_for(run, method, measures);
    const bool is_tuned = variant.tuning != Method::Tuning::off;
    if (is_tuned) note_reach(variant, run.code->plan(), given_to(run));
    const compiler::Grid grid =
        is_tuned ? grid_of(run.code->plan(), run.outputs[0].shape, measures) : compiler::Grid();
    const std::size_t most_targets = max_results(device, run.code->plan(), method);
    std::vector<Dispatch> passes;
    for_each_pass(run.outputs, most_targets, [&](std::span<const std::size_t> results) {
        variant.outputs.clear();
        for (const std::size_t result : results)
            variant.outputs.push_back({result, run.outputs[result].type});
        if (is_tuned) {
            variant.room = room_for(device, variant, grid, most_targets / results.size());
            stage_small_arrays(variant, run, device.driver().capabilities.info.software);
        }
        Dispatch& pass = passes.emplace_back(pass_of(device, shaders, run, variant, grid));
        if (variant.has_sites) watch_faults(pass, run);
        if (method.canary) watch_loops(pass, shaders, run, variant, device.driver().capabilities.loop_budget);
    });
    return passes;
}

/// A submit allocates before it touches a target, so it can be tried again.
void submit_run(Device& device, const Run& run) {
    Method method = method_for(device, run.code->plan());
    const auto attempt = [&] {
        std::vector<Dispatch> passes = passes_of(device, device.shaders(), run, method);
        device.submit(passes);
    };
    try {
        return attempt();
    } catch (const Error& error) {
        if (error.code() != Errc::out_of_memory || !run.code->plan().has_schedules) throw;
    }
    method.is_frugal = true;
    attempt();
}

}  // namespace fragpu::detail
