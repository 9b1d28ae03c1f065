#include "core/run.hpp"

#include <utility>

#include "core/device.hpp"
#include "core/passes.hpp"
#include "support/text.hpp"

namespace fragpu::detail {
namespace {

/// All of a run's variant but its targets.
kernel::Variant variant_for(const Run& run, const kernel::Method& method) {
    const kernel::Kernel& kernel = run.kernel->kernel();
    const Shape& shape = run.outputs[0].shape;
    kernel::Variant variant = base_variant(kernel, method, shape);
    for (std::size_t at = 0; at < run.arguments.size(); ++at) {
        const kernel::Parameter& parameter = kernel.parameters[at];
        const Bound& bound = run.arguments[at];
        kernel::Variant::Argument& argument = variant.arguments[at];
        if (parameter.is_array()) {
            argument.layered = bound.array.texture->layout().layered();
            argument.matches = kernel.has_near_reads(at) && matches_result(kernel, bound.array.shape, shape);
        } else if (parameter.kind == kernel::Parameter::Kind::constant) {
            argument.constant = constant_text(parameter, bound.components());
        }
    }
    return variant;
}

Engine engine_of(const kernel::Method& method) { return method.compute ? Engine::compute : Engine::fragment; }

EachTexel range_of(const kernel::Variant& variant) {
    return {engine_of(variant), variant.one_lane ? variant.lanes() : 1, variant.phases};
}

Dispatch pass_of(const Run& run, const kernel::Variant& variant) {
    Dispatch pass{.shader = run.kernel->shader(variant),
                  .range = range_of(variant),
                  .is_slow = run.kernel->kernel().has_loops};
    pass.inputs.reserve(run.arguments.size());
    for (const Bound& argument : run.arguments)
        argument.array.texture ? pass.inputs.push_back(argument.array)
                               : pass.uniforms.push_back(argument.numbers);
    for (const kernel::Variant::Target& target : variant.targets)
        pass.targets.push_back(run.outputs[target.result]);
    return pass;
}

void watch_loops(Dispatch& pass, const Run& run, const kernel::Variant& variant, std::size_t budget) {
    pass.describe_cut = [compiled = run.kernel, budget](std::uint32_t /*site*/) {
        const kernel::Kernel& kernel = compiled->kernel();
        const std::string message = concat(
            "this driver stops a kernel's loops after ", budget,
            " turns in all for one element, and this kernel took more; spread the work over several runs");
        return Error(Errc::limit_exceeded, kernel.source.report(kernel.signature.offset, message));
    };
    pass.prepare_second_attempt = [run, targets = variant.targets](Dispatch& again) {
        kernel::Variant in_phases = variant_for(run, {.canary = true, .phases = true});
        in_phases.targets = targets;
        again.shader = run.kernel->shader(in_phases);
        again.range = range_of(in_phases);
    };
}

}  // namespace

std::size_t max_results(const Device& device, const kernel::Method& method) {
    const Engine engine = engine_of(method);
    return method.canary ? device.max_targets_with_report(engine) : device.max_targets(engine);
}

std::vector<Dispatch> passes_of(Device& device, const Run& run, const kernel::Method& method) {
    kernel::Variant variant = variant_for(run, method);
    std::vector<Dispatch> passes;
    for_each_pass(run.outputs, max_results(device, method), [&](std::span<const std::size_t> results) {
        variant.targets.clear();
        for (const std::size_t result : results)
            variant.targets.push_back({result, run.outputs[result].type});
        passes.push_back(pass_of(run, variant));
        if (method.canary) watch_loops(passes.back(), run, variant, device.driver().capabilities.loop_budget);
    });
    return passes;
}

}  // namespace fragpu::detail
