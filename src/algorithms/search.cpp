// What builds on sorted or grouped keys.
#include "algorithms/search.hpp"

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/views.hpp>

#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/terms.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

/// A mask of the keys that differ from the one before.
Term run_starts(const Job& job, const Term& keys) {
    const ArrayData x = values_of(detail::widened(keys));
    Step step(job.device());
    step.orders(x.type).input("x", x).files({"run_starts.glsl"});
    return Term(job.result(step.make_elements(ElementType::uint8, x.shape)));
}

}  // namespace

ArrayData ranks_in(Device& device, const ArrayData& sorted, const ArrayData& values, bool counts_equal) {
    Step step(device);
    step.orders(sorted.type)
        .input("sorted", sorted)
        .input("x", values)
        .uniform("counts_equal", std::size_t{counts_equal});
    return step.files({"search.glsl", "search_sorted.glsl"}).make_elements(ElementType::int32, values.shape);
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array searchsorted(const Term& sorted, const Term& values, bool counts_equal) try {
    const algorithms::Job job("searchsorted", {sorted, values});
    if (sorted.shape().rank() != 1)
        fail(Errc::shape_mismatch, "searchsorted searches an array of one axis, but this has shape ",
             to_string(sorted.shape()));
    return job.result(algorithms::ranks_in(job.device(), algorithms::values_of(widened(sorted)),
                                           algorithms::values_of(widened(values)), counts_equal));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array unique(const Term& x) try {
    const algorithms::Job job("unique", {x});
    const Term ordered(sort(x, std::nullopt));
    return copy_if(ordered, algorithms::run_starts(job, ordered));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

std::pair<Array, Array> reduce_by_key(const Term& keys, const Term& values) try {
    const algorithms::Job job("reduce_by_key", {keys, values});
    const Term starts = algorithms::run_starts(job, keys);
    Array distinct = copy_if(keys, starts);
    const bool has_rows = keys.shape().rank() == 1 && values.shape().rank() > 1;
    const Shape shape = has_rows ? with_extent(values.shape(), 0, distinct.shape().size()) : distinct.shape();
    const Term groups = Term(scan(starts, true, std::nullopt)) - Term(1, ElementType::uint32);
    return {std::move(distinct), scatter_add(values, groups, shape, "reduce_by_key")};
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
