#include "loop_limits.hpp"

#include <algorithm>
#include <vector>

namespace fragpu::playground {
namespace {

constexpr std::uint64_t least_turns = 1U << 12U;
constexpr std::uint64_t most_turns = 1U << 22U;
constexpr std::uint64_t turns_of_a_step = 1ULL << 32U;
constexpr std::uint64_t turns_of_a_rehearsal = 1U << 23U;
/// About a second's worth on a software device, if every turn ran the whole kernel.
constexpr std::uint64_t operations_of_an_element = 1U << 28U;

/// Halves the longest axis until the size fits. A kernel that scales its picture to its result's extents is
/// then sampled all over.
Shape shrunk(const Shape& shape, std::uint64_t size) {
    std::vector<std::size_t> extents(shape.rank());
    for (std::size_t axis = 0; axis < extents.size(); ++axis) extents[axis] = shape[axis];
    while (Shape(std::span(extents)).size() > size) *std::max_element(extents.begin(), extents.end()) /= 2;
    return Shape(std::span(extents));
}

}  // namespace

LoopLimits loop_limits(const GPUProgram::Cost& cost, const Shape& shape) {
    const std::uint64_t by_shape = std::clamp(turns_of_a_step / shape.size(), least_turns, most_turns);
    const std::uint64_t by_cost = std::max(operations_of_an_element / (cost.operations + 1), least_turns);
    const Shape few = shrunk(shape, turns_of_a_rehearsal / by_shape);
    return {static_cast<std::uint32_t>(std::min(by_shape, by_cost)),
            cost.has_loops && few != shape ? std::optional(few) : std::nullopt};
}

}  // namespace fragpu::playground
