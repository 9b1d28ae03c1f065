#include "algorithms/move.hpp"

#include <vector>

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/index_check.hpp"
#include "algorithms/scan.hpp"
#include "array/job.hpp"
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
    if (follower.shape() == leader.shape()) return values_of(follower);
    if (follower.shape().size() != 1) {
        fail(Errc::shape_mismatch, call, " was given ", leader_name, " of shape ", to_string(leader.shape()),
             ", but ", follower_name, " of shape ", to_string(follower.shape()));
    }
    Step step(*leader.device());
    return step.input("x", values_of(follower))
        .files({"repeat.glsl"})
        .make_elements(follower.node().type, leader.shape());
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array gather(const Term& x, const Term& indices) try {
    const algorithms::Job job("gather", {x, indices});
    const ArrayData places = algorithms::values_of(indices);
    const ArrayData result = algorithms::gathered(job.device(), algorithms::values_of(x), places);
    algorithms::check_indices(job.device(), "gather", places, x.shape().size(), result);
    return job.result(result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array copy_if(const Term& x, const Term& mask) try {
    const algorithms::Job job("copy_if", {x, mask});
    const Term flags(job.result(algorithms::values_beside(x, "an array", mask, "a mask", "copy_if")));
    const ArrayData kept = algorithms::prefix_sums(job.device(), algorithms::ones_where(flags), true);
    std::uint32_t size = 0;
    if (kept.shape.size() > 0) download(job.device(), kept, &size, 1, kept.shape.size() - 1);

    algorithms::Step step(job.device());
    step.input("x", algorithms::values_of(x)).input("kept", kept).files({"search.glsl", "compact.glsl"});
    return job.result(step.make_elements(x.node().type, size));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array transpose(const Term& x) try {
    const algorithms::Job job("transpose", {x});
    const ArrayData values = algorithms::values_of(x);
    const std::size_t rank = values.shape.rank();
    if (rank == 1) return job.result(values);

    std::vector<std::size_t> extents(rank);
    for (std::size_t axis = 0; axis < rank; ++axis) extents[axis] = values.shape[rank - 1 - axis];
    algorithms::Step step(job.device());
    step.input("x", values).define("rank", static_cast<int>(rank)).files({"transpose.glsl"});
    return job.result(step.make_elements(values.type, Shape(std::span<const std::size_t>(extents))));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
