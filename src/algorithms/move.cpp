#include "algorithms/move.hpp"

#include <numeric>
#include <vector>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/views.hpp>

#include "algorithms/index_check.hpp"
#include "algorithms/scan.hpp"
#include "array/axes.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {

ArrayData gathered(Device& device, const ArrayData& x, const ArrayData& indices) {
    return Step(device)
        .input("x", x)
        .input("indices", indices)
        .files({"gather.glsl"})
        .make_elements(x.type, indices.shape);
}

ArrayData resized(Device& device, const ArrayData& matrix, const Shape& shape) {
    if (matrix.shape == shape) return matrix;
    Step step(device);
    step.input("x", matrix).uniform("rows", matrix.shape[0]).uniform("columns", matrix.shape[1]);
    return step.files({"resize.glsl"}).make_elements(matrix.type, shape);
}

ArrayData values_beside(const Term& leader, std::string_view leader_name, const Term& follower,
                        std::string_view follower_name, std::string_view call) {
    const Shape shape = leader.shape();
    if (!detail::broadcasts_to(follower.shape(), shape)) {
        fail(Errc::shape_mismatch, call, " was given ", leader_name, " of shape ", to_string(shape), ", but ",
             follower_name, " of shape ", to_string(follower.shape()));
    }
    return values_of(broadcast_to(call, follower, shape));
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array gather(const Term& x, const Term& indices) try {
    const algorithms::Job job("gather", {x, indices});
    const ArrayData places = algorithms::values_of(indices);
    const ArrayData result = algorithms::gathered(job.device(), algorithms::values_of(x), places);
    algorithms::check_indices(job.device(), {"gather", x.shape().size()}, places, result);
    return job.result(result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array copy_if(const Term& x, const Term& mask) try {
    const algorithms::Job job("copy_if", {x, mask});
    const Term flags(job.result(algorithms::values_beside(x, "an array", mask, "a mask", "copy_if")));
    const ArrayData kept = algorithms::prefix_sums(job.device(), ones_where(flags), true);
    std::uint32_t size = 0;
    if (kept.shape.size() > 0) download(job.device(), kept, &size, 1, kept.shape.size() - 1);

    algorithms::Step step(job.device());
    step.input("x", algorithms::values_of(x)).input("kept", kept).files({"search.glsl", "compact.glsl"});
    return job.result(step.make_elements(x.node().type, size));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term take(const Term& x, const Term& indices, std::optional<std::int64_t> axis) try {
    if (!axis) return take(flattened(x), indices, 0);
    const algorithms::Job job("take", {x, indices});
    const std::size_t at = checked_axis("take", x.shape(), *axis);
    const std::size_t rank = indices.shape().rank();
    if (x.shape().rank() - 1 + rank > Shape::max_rank)
        fail(Errc::shape_mismatch, "take: shape ", to_string(x.shape()), " and indices of shape ",
             to_string(indices.shape()), " would give more than 4 axes");
    Extents extents = extents_of(x.shape());
    const Extents own = extents_of(indices.shape());
    extents.insert(extents.erase(extents.begin() + static_cast<std::ptrdiff_t>(at)), own.begin(), own.end());
    Extents spread = own;
    spread.resize(extents.size() - at, 1);

    // The verdict goes on this copy of the indices, and from there to all that reads them.
    const std::size_t length = x.shape()[at];
    const Term given = cast_to(ElementType::int32, type_of(indices) == ElementType::uint32
                                                       ? Term(Operation::min, ElementType::uint32,
                                                              {indices, Term(INT32_MAX, ElementType::uint32)})
                                                       : indices);
    ArrayData places =
        algorithms::values_of(chosen(is_less(given, integer(0)), given + integer(length), given));
    algorithms::check_indices(job.device(),
                              {"take", length, concat("axis ", at, " of shape ", to_string(x.shape())), true},
                              places, places);
    places.shape = Shape(spread);
    const Term index = stretched(Term(job.result(places)), Shape(extents));

    std::vector<AxisIndex> moved;
    for (std::size_t each = 0; each < x.shape().rank(); ++each)
        moved.push_back(each == at ? AxisIndex{{}, index}
                                   : AxisIndex{along(each < at ? each : each + rank - 1)});
    const Term taken = indexed(x, Shape(extents), moved);
    const bool reads_indices = std::ranges::count(taken.node().arrays, index.node().arrays[0]) > 0;
    return reads_indices ? taken : chosen(is_equal(index, index), taken, taken);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array transpose(const Term& x) try {
    std::vector<std::int64_t> order(x.node().shape.rank());
    std::iota(order.rbegin(), order.rend(), 0);
    return permute(x, order).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
