#include "algorithms/axis_sum.hpp"

#include <algorithm>
#include <vector>

#include "algorithms/reduce.hpp"
#include "array/job.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

/// An array's extents before an axis, along it and after it.
struct Split {
    std::size_t outer, terms, inner;
};

/// One pass. It leaves `split` describing its result.
ArrayData add_chunks(Device& device, const Source& x, Split& split) {
    const bool by_columns = split.inner % 4 == 0;
    const bool by_rows = split.inner == 1 && split.terms % 4 == 0;
    const std::size_t items = by_rows ? split.terms / 4 : split.terms;
    split.terms = std::max<std::size_t>(divide_up(items, max_joined), 1);

    Step step(device);
    x.provide(step.computes_with(x.type).define("by_columns", by_columns).define("by_rows", by_rows));
    step.files({"axis_items.glsl", "pairwise.glsl", "axis_sum.glsl"});
    step.uniform("terms", items).uniform("chunks", split.terms).uniform("turns", turns_for(items));
    step.uniform("inner", by_columns ? split.inner / 4 : split.inner);
    const Shape shape(split.outer * split.terms * split.inner);
    return by_columns ? step.make(x.type, shape) : step.make_elements(x.type, shape);
}

}  // namespace

ArrayData axis_sum(Device& device, const Source& x, std::size_t axis) {
    Split split{1, x.shape[axis], 1};
    std::vector<std::size_t> extents;
    for (std::size_t other = 0; other < x.shape.rank(); ++other) {
        if (other == axis) continue;
        (other < axis ? split.outer : split.inner) *= x.shape[other];
        extents.push_back(x.shape[other]);
    }
    const Shape shape = extents.empty() ? Shape(1) : Shape(std::span<const std::size_t>(extents));

    ArrayData sums = shape.size() == 1 ? total_of(device, x) : add_chunks(device, x, split);
    while (sums.shape.size() > shape.size()) sums = add_chunks(device, sums, split);
    sums.shape = shape;
    return sums;
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array sum_along(const Term& x, std::int64_t axis) try {
    const algorithms::Job job("sum", {x});
    if (axis < 0 || axis >= static_cast<std::int64_t>(x.shape().rank()))
        fail(Errc::out_of_range, "sum: shape ", to_string(x.shape()), " has no axis ", axis,
             "; its axes are 0 to ", x.shape().rank() - 1);
    return job.result(algorithms::axis_sum(job.device(), x, static_cast<std::size_t>(axis)));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
