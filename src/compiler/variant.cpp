#include "compiler/variant.hpp"

#include <algorithm>

namespace fragpu::compiler {
namespace {

/// Whether a shader should not hold a copy of the kernel for each element of a texel.
bool is_slow_to_compile(const Plan& plan) {
    constexpr std::size_t most_cost = 1500;
    constexpr std::size_t most_loops = 8;
    return plan.cost > most_cost || plan.loops > most_loops;
}

}  // namespace

bool Plan::has_near_reads(std::size_t parameter) const {
    return std::ranges::find(near_reads, parameter, &NearRead::parameter) != near_reads.end();
}

bool matches_result(const Plan& plan, const Shape& array, const Shape& result) {
    return plan.module.indices == 1 ? array.size() == result.size() : array == result;
}

Variant base_variant(const Plan& plan, const Method& method, const Shape& result) {
    Variant variant{method};
    variant.has_sites = !plan.faults.empty() && method.job == Method::Job::results;
    // GPUs run loops faster on more, shorter threads.
    variant.one_lane = is_slow_to_compile(plan) || method.phases || (method.compute && plan.loops > 0) ||
                       method.job == Method::Job::list_words;
    if (variant.one_lane) return variant;

    const std::size_t rank = plan.module.indices;
    variant.whole_rows = rank > 1 && result[rank - 1] % 4 == 0;
    std::size_t stride = 1;
    for (std::size_t axis = rank - 1; axis-- > 0;) {
        stride *= result[axis + 1];
        const auto moves = [axis](const NearRead& read) { return read.offsets[axis] != 0; };
        if (std::ranges::any_of(plan.near_reads, moves))
            variant.stride_residues[axis] = static_cast<int>(stride % 4);
    }
    return variant;
}

Variant likely_variant(const Plan& plan, const Method& method, std::size_t max_outputs) {
    Variant variant = base_variant(plan, method, {4, 4, 4, 4});
    for (std::size_t at = 0; at < plan.module.kernel.parameters.size(); ++at)
        variant.arguments.push_back({.matches = plan.has_near_reads(at)});
    const std::vector<Module::Result>& results = plan.module.results;
    for (std::size_t at = 0; at < results.size() && variant.outputs.size() < max_outputs; ++at) {
        if (lanes_of(results[at].element) == lanes_of(results[0].element))
            variant.outputs.push_back({at, results[at].element});
    }
    return variant;
}

}  // namespace fragpu::compiler
