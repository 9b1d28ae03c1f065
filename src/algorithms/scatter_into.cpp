// The scatters that are made of others.
#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/views.hpp>

#include "algorithms/fold.hpp"
#include "algorithms/generate.hpp"
#include "algorithms/move.hpp"
#include "algorithms/scatter.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"
#include "compiler/kernel/types.hpp"

namespace fragpu::detail {
namespace {

using algorithms::ByIndex;
using algorithms::Job;

/// Waits for the verdicts on the values, so that a bad index leaves the target as it was.
void replace_if_sound(const Job& job, Array& target, const Term& values) {
    const ArrayData result = algorithms::values_of(values);
    job.device().failures().refuse_unless_sound(result.texture->verdicts);
    target.state()->data.texture = result.texture;
}

std::string_view name_for(Extreme which) { return which == Extreme::least ? "scatter_min" : "scatter_max"; }

}  // namespace

void scatter_into(Array& target, const Term& values, const Term& indices, const Term* mask) try {
    const Term old(target);
    const Job job("scatter_into", {old, values, indices, mask != nullptr ? *mask : indices});
    const Term chosen_ones = mask != nullptr ? broadcast_to("scatter_into", *mask, indices.shape()) : Term();
    const ByIndex input(job, "scatter_into", values, indices, old.shape(),
                        mask != nullptr ? &chosen_ones : nullptr);
    const ArrayData places =
        algorithms::counting_up(job.device(), ElementType::int32, input.pairs.keys.shape);
    const ArrayData claims = algorithms::scattered(job.device(), {input.pairs.keys, places}, old.shape(),
                                                   integer(-1).node().number);
    input.check(claims);
    const Term claim(job.result(claims));
    const Term claimed = indexed(flattened(Term(job.result(input.pairs.values))), old.shape(),
                                 std::array{AxisIndex{{}, claim}});
    replace_if_sound(job, target, chosen(is_less(claim, integer(0)), old, claimed));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

// The last of equal indices wins a scatter, so the values are first sorted from worst to best. A NaN is best.
Array scatter_extreme(const Term& values, const Term& indices, const Shape& shape, Extreme which) try {
    const Job job(name_for(which), {values, indices});
    Device& device = job.device();
    const ByIndex input(job, name_for(which), values, indices, shape);
    const Term numbers = widened(Term(job.result(input.pairs.values)));
    const Operation reversal =
        compiler::value_type_of(type_of(numbers)).holds_reals() ? Operation::negate : Operation::bit_not;
    const Term merits = which == Extreme::greatest ? numbers : Term(reversal, type_of(numbers), {numbers});
    const ArrayData order =
        algorithms::sorted(device, {algorithms::values_of(merits),
                                    algorithms::counting_up(device, ElementType::uint32, merits.shape())})
            .values;
    const algorithms::Keyed ordered{algorithms::gathered(device, input.pairs.keys, order),
                                    algorithms::gathered(device, input.pairs.values, order)};
    const ArrayData result =
        scattered(device, ordered, shape, algorithms::identity_of(type_of(values), which).node().number);
    input.check(result);
    return job.result(result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

void scatter_extreme_into(Array& target, const Term& values, const Term& indices, Extreme which) try {
    const Term old(target);
    const Job job(name_for(which), {old, values, indices});
    const Term found(scatter_extreme(values, indices, old.shape(), which));
    replace_if_sound(job, target,
                     {which == Extreme::least ? Operation::min : Operation::max, type_of(old), {old, found}});
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
