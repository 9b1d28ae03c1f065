#include "algorithms/scan.hpp"

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/job.hpp"

namespace fragpu::algorithms {
namespace {

constexpr std::size_t scan_block = 16;

/// For each block, the sum of those before it. That of the first is not used.
ArrayData block_offsets(Device& device, const Source& x) {
    const std::size_t blocks = divide_up(x.shape.size(), scan_block);
    if (blocks <= 1) return allocate(device, x.type, 1);
    Step step(device);
    x.provide(step.computes_with(x.type));
    return prefix_sums(device, step.files({"scan_totals.glsl"}).make_elements(x.type, blocks), false);
}

}  // namespace

ArrayData prefix_sums(Device& device, const Source& x, bool inclusive) {
    Step step(device);
    x.provide(step.computes_with(x.type));
    step.input("offsets", block_offsets(device, x)).uniform("inclusive", std::size_t{inclusive});
    return step.files({"scan.glsl"}).make(x.type, x.shape);
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array scan(const Term& x, bool inclusive) {
    const algorithms::Job job("a scan", {x});
    return job.result(algorithms::prefix_sums(job.device(), algorithms::values_of(x), inclusive));
}

}  // namespace fragpu::detail
