// The ordered list of passes.
#include "compiler/compiler.hpp"

#include "compiler/analysis/cost.hpp"
#include "compiler/glsl/shader.hpp"
#include "compiler/kernel/limits.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/schedule.hpp"

namespace fragpu::compiler {
namespace {

std::vector<Parameter> inputs_of(const Plan& plan, Method::Job job) {
    std::vector<Parameter> inputs = plan.module.kernel.parameters;
    if (job != Method::Job::list_words) return inputs;
    for (const char* name : {"counts", "elements", "places"})
        inputs.push_back({{name, "uint", false, ElementType::uint32, {""}}, numbers(Scalar::uint32)});
    return inputs;
}

}  // namespace

ir::Function prepare_routine(const ir::Function& function) {
    ir::Function code = propagate(remove_jumps(function), {.flat_cost = SIZE_MAX});
    if (contains(code.body, ir::Op::loop))
        code = propagate(code, {.flat_cost = SIZE_MAX, .turns = 32, .unrolled_cost = 1000});
    if (std::optional<ir::Function> split = simplify_rows(code))
        code = propagate(*split, {.flat_cost = SIZE_MAX});
    return spell_out_clears(drop_dead_code(code), false);
}

Plan prepare(const Module& module, const Target& target, const std::vector<bool>& is_large) {
    const std::size_t flat_cost = flattening(target, 32);
    Plan plan{module};
    ir::Function code = inline_calls(module.element, is_large);
    const std::size_t chains = cost_of_chains(code.body);
    if (module.options.checks.bounds) code = check_bounds(code, module.kernel.parameters);
    code = propagate(remove_jumps(code), {flat_cost});
    const bool has_loops = contains(code.body, ir::Op::loop);
    if (has_loops) code = propagate(code, {flat_cost, 7, 2000});
    code = report_faults(code, module.options.max_turns, plan.faults);
    const std::optional<ir::Function> split = simplify_rows(code);
    if (split || has_loops || !plan.faults.empty()) code = propagate(split.value_or(code), {flat_cost});
    plan.element = spell_out_clears(drop_dead_code(code), target.slow_arrays);

    plan.near_reads = near_reads_in(plan.element, module.indices);
    plan.cost = cost_of(plan.element.body);
    check_cost(module, target, plan.cost + chains + cost_of_storage(plan.element.body));
    plan.loops = loops_in(plan.element.body);
    plan.prints = contains(plan.element.body, ir::Op::print);
    find_schedules(plan, target);
    return plan;
}

Lowered lower(const Plan& plan, const Variant& variant, const Target& target) {
    const Module& module = plan.module;
    const std::vector<Parameter> inputs = inputs_of(plan, variant.job);
    auto [chosen, code] = choose_schedule(plan, variant, target, inputs);
    const bool is_medium = module.options.precision != Precision::high && !module.says_highp;
    if (target.slow_division && !is_medium && !plan.is_slow_to_compile())
        code = drop_dead_code(divide_in_floats(code));
    if (target.loop_chains && plan.loops > 0) code = break_loop_chains(code);

    Style style = style_for(target, module.options.math, module.says_precise);
    style.soft_doubles = module.library.doubles_are_soft();
    style.precision = is_medium ? module.options.precision : Precision::high;
    return {write_shader(code, inputs, chosen, target, style), chosen};
}

}  // namespace fragpu::compiler
