// Algorithms that write to chosen indices. Neither needs blending.
#include <algorithm>

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/generate.hpp"
#include "algorithms/index_check.hpp"
#include "algorithms/move.hpp"
#include "algorithms/sort.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/node.hpp"

namespace fragpu::algorithms {
namespace {

/// For each index, the last of the values that have it as their sorted key.
ArrayData segment_ends(Device& device, const Keyed& segments, const Shape& shape, const Bits& fill) {
    Step step(device);
    step.input("keys", segments.keys).input("x", segments.values).uniform("fill", fill);
    return step.files({"search.glsl", "segment_ends.glsl"}).make_elements(segments.values.type, shape);
}

/// Each value becomes the sum of itself and the earlier ones with its key.
void scan_segments(Device& device, Keyed& segments) {
    const ElementType type = segments.values.type;
    for (std::uint64_t reach = 1; reach < segments.keys.shape.size(); reach *= 4) {
        Step step(device);
        step.computes_with(type)
            .define("is_within_quads", reach == 1)
            .uniform("reach", static_cast<std::size_t>(reach));
        step.input("keys", segments.keys).input("x", segments.values);
        segments.values = step.files({"segment_sums.glsl"}).make(type, segments.values.shape);
    }
}

ArrayData scattered_by_points(Device& device, const Keyed& input, const Shape& shape, const Bits& fill) {
    // A point covers a whole texel, so each element has one until they are packed.
    const ElementType type = input.values.type;
    const ArrayData texels =
        filled(device, type, shape.size() * static_cast<std::size_t>(lanes_of(type)), fill);
    Step step(device);
    step.input("indices", input.keys).input("values", input.values).output("result", texels);
    step.files({"points.glsl"}).run_points(input.keys.shape.size());
    return Step(device).input("x", texels).files({"pack_texels.glsl"}).make_elements(type, shape);
}

ArrayData scattered_by_claims(Device& device, const Keyed& input, const Shape& shape, const Bits& fill) {
    const ArrayData claims = filled(device, ElementType::rgba8, shape.size(), {});
    Step claim(device);
    claim.input("indices", input.keys).output("claims", claims).files({"claim.glsl"});
    claim.run_atomic_groups(divide_up(quads_in(input.keys.shape.size()), Step::group_size));

    Step collect(device);
    collect.input("claims", claims).input("x", input.values).uniform("fill", fill);
    return collect.files({"claimed.glsl"}).make_elements(input.values.type, shape);
}

/// Points and claims need a texel for each element, all in one layer. Where the compute engine is the
/// faster, a sort beats points.
ArrayData scattered(Device& device, const Keyed& input, const Shape& shape, const Bits& fill) {
    const gl::Capabilities& capabilities = device.driver().capabilities;
    const std::size_t side = capabilities.info.max_texture_size;
    constexpr std::size_t max_texels = std::size_t{1} << 26U;
    if (shape.size() <= std::min(side * side, max_texels)) {
        if (!Step::has_groups(device)) return scattered_by_points(device, input, shape, fill);
        if (!capabilities.es()) return scattered_by_claims(device, input, shape, fill);
    }
    return segment_ends(device, sorted(device, input), shape, fill);
}

Keyed by_index(const Term& values, const Term& indices, std::string_view call) {
    ArrayData beside = values_beside(indices, "indices", values, "values", call);
    return {values_of(indices), std::move(beside)};
}

}  // namespace
}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array scatter(const Term& values, const Term& indices, const Shape& shape, HostView fill) try {
    const algorithms::Job job("scatter", {values, indices});
    const algorithms::Keyed input = algorithms::by_index(values, indices, "scatter");
    const ArrayData result = algorithms::scattered(job.device(), input, shape, algorithms::bits_of(fill));
    algorithms::check_indices(job.device(), "scatter", input.keys, shape.size(), result);
    return job.result(result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array scatter_add(const Term& values, const Term& indices, const Shape& shape) try {
    const algorithms::Job job("scatter_add", {values, indices});
    const algorithms::Keyed input = algorithms::by_index(values, indices, "scatter_add");
    algorithms::Keyed segments = algorithms::sorted(job.device(), input);
    algorithms::scan_segments(job.device(), segments);
    const ArrayData result = algorithms::segment_ends(job.device(), segments, shape, {});
    algorithms::check_indices(job.device(), "scatter_add", input.keys, shape.size(), result);
    return job.result(result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
