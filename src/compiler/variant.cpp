#include "compiler/variant.hpp"

#include <algorithm>

namespace fragpu::compiler {
namespace {

/// 0 if the kernel has one index, and does not divide it by a length that the result reaches.
std::size_t length_of_rows(const Plan& plan, const Shape& result, std::span<const std::int64_t> measures) {
    if (plan.module.indices > 1) return result[result.rank() - 1];
    if (!plan.row_length || measures.empty()) return 0;
    const std::int64_t length =
        plan.row_length->parameter ? measures[*plan.row_length->parameter] : plan.row_length->constant;
    return length > 0 && static_cast<std::uint64_t>(length) <= result.size()
               ? static_cast<std::size_t>(length)
               : 0;
}

bool is_worth_a_shader(const Variant& variant, std::size_t size) {
    constexpr std::size_t least = 4096;
    return size >= least || variant.tuning == Method::Tuning::eager;
}

/// A constant can be rounded otherwise than the driver would, so a kernel that says `precise` gets no values.
void note_measures(Variant& variant, const Plan& plan, std::span<const std::int64_t> measures,
                   std::size_t size) {
    const bool takes_values = !plan.module.says_precise && is_worth_a_shader(variant, size);
    for (std::size_t at = 0; at < measures.size(); ++at) {
        Variant::Argument& argument = variant.arguments[at];
        argument.is_positive = plan.row_length && plan.row_length->parameter == at && measures[at] > 0;
        if (plan.measures[at].places_reads) argument.residue = static_cast<int>(measures[at] & 3);
        if (takes_values && plan.measures[at].ends_loops && measures[at] > 0 &&
            measures[at] <= most_turns_to_unroll)
            argument.value = static_cast<int>(measures[at]);
    }
}

}  // namespace

bool Plan::is_slow_to_compile() const {
    constexpr std::size_t most_cost = 1500;
    constexpr std::size_t most_loops = 8;
    return cost > most_cost || loops > most_loops;
}

bool Plan::has_near_reads(std::size_t parameter) const {
    return std::ranges::find(near_reads, parameter, &NearRead::parameter) != near_reads.end();
}

Variant Variant::without_values() const {
    Variant general = *this;
    for (Argument& argument : general.arguments) argument.value.reset();
    return general;
}

Variant Variant::general() const {
    Variant general = without_values();
    for (Argument& argument : general.arguments) {
        argument.residue.reset();
        argument.axes_inside = 0;
    }
    return general;
}

bool matches_result(const Plan& plan, const Shape& array, const Shape& result) {
    return plan.module.indices == 1 ? array.size() == result.size() : array == result;
}

Grid grid_of(const Plan& plan, const Shape& result, std::span<const std::int64_t> measures) {
    const std::size_t columns = length_of_rows(plan, result, measures);
    if (columns == 0 || result.size() == 0) return {1, 1, result.size()};
    if (plan.module.indices == 1) return {1, divide_up(result.size(), columns), columns};
    const std::size_t rows = result[result.rank() - 2];
    return {result.size() / columns / rows, rows, columns};
}

Variant base_variant(const Plan& plan, const Method& method, const Shape& result,
                     std::span<const std::int64_t> measures) {
    Variant variant{method};
    if (!plan.has_schedules || method.job != Method::Job::results) variant.tuning = Method::Tuning::off;
    variant.arguments.resize(plan.module.kernel.parameters.size());
    if (variant.tuning != Method::Tuning::off) note_measures(variant, plan, measures, result.size());
    variant.has_sites = !plan.faults.empty() && method.job == Method::Job::results;
    // GPUs run loops faster on more, shorter threads.
    variant.one_lane = plan.is_slow_to_compile() || method.phases || (method.compute && plan.loops > 0) ||
                       method.job == Method::Job::list_words;
    if (variant.one_lane && variant.tuning == Method::Tuning::off) return variant;

    const std::size_t row_length = length_of_rows(plan, result, measures);
    variant.has_rows = row_length > 0;
    variant.whole_rows = variant.has_rows && row_length % 4 == 0;
    if (variant.one_lane) return variant;

    const std::size_t rank = plan.module.indices;
    std::size_t stride = 1;
    for (std::size_t axis = rank - 1; axis-- > 0;) {
        stride *= result[axis + 1];
        const auto moves = [axis](const NearRead& read) { return read.offsets[axis] != 0; };
        if (std::ranges::any_of(plan.near_reads, moves))
            variant.stride_residues[axis] = static_cast<int>(stride % 4);
    }
    return variant;
}

void note_reach(Variant& variant, const Plan& plan, std::span<const Given> given) {
    const Reach reach = plan.reach.find(given);
    variant.has_long_loop = reach.has_long_loop;
    if (!reach.has_long_loop && !is_worth_a_shader(variant, given.back().shape.size())) return;
    for (std::size_t at = 0; at < reach.overruns.size(); ++at)
        variant.arguments[at].axes_inside = ~reach.overruns[at];
}

Variant likely_variant(const Plan& plan, const Method& method, std::size_t max_outputs) {
    const std::vector<std::int64_t> measures(plan.module.kernel.parameters.size(), 4);
    Variant variant = base_variant(plan, method, {4, 4, 4, 4}, measures);
    variant.room.elements = 4;
    for (std::size_t at = 0; at < measures.size(); ++at)
        variant.arguments[at].matches = plan.has_near_reads(at);
    const std::vector<Module::Result>& results = plan.module.results;
    for (std::size_t at = 0; at < results.size() && variant.outputs.size() < max_outputs; ++at) {
        if (lanes_of(results[at].element) == lanes_of(results[0].element))
            variant.outputs.push_back({at, results[at].element});
    }
    return variant;
}

}  // namespace fragpu::compiler
