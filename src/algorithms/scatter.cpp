// Three ways to write to chosen indices, none by blending: points, atomic operations, and a sort.
#include "algorithms/scatter.hpp"

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/atomic_words.hpp"
#include "algorithms/index_check.hpp"
#include "algorithms/move.hpp"
#include "array/job.hpp"
#include "array/node.hpp"

namespace fragpu::algorithms {
namespace {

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
    const ArrayData claims = zero_words(device, shape.size());
    Step claim(device);
    claim.input("indices", input.keys).uniform("slots", shape.size()).output("claims", claims);
    claim.files({"each_index.glsl", "claim.glsl"}).run_atomic_groups(groups_for_quads(input.keys));

    Step collect(device);
    collect.input("claims", claims).input("x", input.values).uniform("fill", fill);
    return collect.files({"claimed.glsl"}).make_elements(input.values.type, shape);
}

/// Where the compute engine is the faster, a sort beats points.
ArrayData scattered(Device& device, const Keyed& input, const Shape& shape, const Bits& fill) {
    if (can_have_words(device, shape.size())) return scattered_by_claims(device, input, shape, fill);
    if (fits_one_layer(device, shape.size()) && !Step::has_groups(device))
        return scattered_by_points(device, input, shape, fill);
    return segment_ends(device, sorted(device, input), shape, fill);
}

}  // namespace

Keyed by_index(const Term& values, const Term& indices, std::string_view call) {
    ArrayData beside = values_beside(indices, "indices", values, "values", call);
    return {values_of(indices), std::move(beside)};
}

ArrayData segment_ends(Device& device, const Keyed& segments, const Shape& shape, const Bits& fill) {
    Step step(device);
    step.input("keys", segments.keys).input("x", segments.values).uniform("fill", fill);
    return step.files({"search.glsl", "segment_ends.glsl"}).make_elements(segments.values.type, shape);
}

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

}  // namespace fragpu::detail
