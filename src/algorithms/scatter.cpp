// Three ways to write to chosen indices, none by blending: points, atomic operations, and a sort.
#include "algorithms/scatter.hpp"

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/views.hpp>

#include "algorithms/atomic_words.hpp"
#include "algorithms/index_check.hpp"
#include "algorithms/move.hpp"
#include "array/axes.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

ArrayData scattered_by_points(Device& device, const Keyed& input, const Shape& shape, const Bits& fill) {
    // A point covers a whole texel, so each element has one until they are packed.
    const ElementType type = input.values.type;
    const ArrayData texels =
        filled(device, type, shape.size() * static_cast<std::size_t>(lanes_of(type)), fill);
    Step step(device);
    step.input("x", input.keys).input("values", input.values).output("result", texels);
    step.uniform("points", input.keys.shape.size()).define("point_value", "values_bits");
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

/// Whether the values have a row of the array for each index.
bool are_rows(const Shape& values, const Shape& indices, const Shape& shape) {
    detail::Extents extents = detail::extents_of(indices);
    for (std::size_t axis = 1; axis < shape.rank(); ++axis) extents.push_back(shape[axis]);
    return shape.rank() > 1 && extents == detail::extents_of(values);
}

}  // namespace

/// Where the compute engine is the faster, a sort beats points.
ArrayData scattered(Device& device, const Keyed& input, const Shape& shape, const Bits& fill) {
    if (can_have_words(device, shape.size())) return scattered_by_claims(device, input, shape, fill);
    if (fits_one_layer(device, shape.size()) && !Step::has_groups(device))
        return scattered_by_points(device, input, shape, fill);
    return segment_ends(device, sorted(device, input), shape, fill);
}

ByIndex::ByIndex(const Job& job, std::string_view call, const Term& values, const Term& indices,
                 const Shape& shape, const Term* mask)
    : device_(job.device()), call_(call), has_rows_(are_rows(values.shape(), indices.shape(), shape)) {
    limit_ = has_rows_ ? shape[0] : shape.size();
    if (!has_rows_ && !detail::broadcasts_to(values.shape(), indices.shape())) {
        fail(Errc::shape_mismatch, call, " was given indices of shape ", to_string(indices.shape()),
             ", but values of shape ", to_string(values.shape()),
             "; it takes a value for each index, or a row of shape ", to_string(shape));
    }
    const Term on_device = values.device()
                               ? values
                               : Term(job.result(filled(device_, type_of(values), 1, values.node().number)));
    pairs.values = values_of(has_rows_ ? on_device : broadcast_to(call, on_device, indices.shape()));
    indices_ = values_of(mask != nullptr ? chosen(*mask, indices, Term(0, type_of(indices))) : indices);
    Term keys(job.result(indices_));
    if (mask != nullptr) keys = chosen(*mask, cast_to(ElementType::int32, keys), detail::integer(-1));
    if (has_rows_) keys = refolded(indices_in_rows(keys, detail::Lines(shape, 0).inner), values.shape());
    pairs.keys = values_of(keys);
}

void ByIndex::check(const ArrayData& result) const {
    check_indices(device_, {call_, limit_, has_rows_ ? "axis 0" : "the array"}, indices_, result);
}

Term indices_in_rows(const Term& rows, std::size_t width) {
    const Shape shape(rows.shape().size(), width);
    return refolded(cast_to(ElementType::int32, rows), {shape[0], 1}) * detail::integer(width) +
           places_in(rows.device(), shape, detail::along(1));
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
    const algorithms::ByIndex input(job, "scatter", values, indices, shape);
    const ArrayData result =
        algorithms::scattered(job.device(), input.pairs, shape, algorithms::bits_of(fill));
    input.check(result);
    return job.result(result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
