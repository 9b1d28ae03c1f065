#include "algorithms/scan.hpp"

#include <bit>

#include <fragpu/detail/algorithm.hpp>

#include "array/job.hpp"

namespace fragpu::algorithms {
namespace {

/// Tiles have many additions in their text, which is too much for emulated doubles.
bool scans_by_tiles(Device& device, const Source& x) {
    return Step::has_groups(device) && !is_emulated(device, x.type);
}

std::size_t blocks_of(Device& device, const Source& x) {
    return divide_up(x.shape.size(), scans_by_tiles(device, x) ? 512 : 16);
}

Step scan_step(Device& device, const Source& x, bool inclusive) {
    Step step(device);
    x.provide(step.computes_with(x.type).uniform("inclusive", std::size_t{inclusive}));
    return step;
}

ArrayData by_tiles(Step& step, const Source& x, ArrayData result) {
    const std::size_t row_blocks = divide_up(quads_a_row(step.device(), x.type, x.shape.size()), 128);
    step.uniform("row_bits", static_cast<std::size_t>(std::countr_zero(row_blocks)));
    step.files({"scan_quad.glsl", "scan_tiles.glsl"}).output("result", result);
    step.run_groups(divide_up(blocks_of(step.device(), x), 8 * row_blocks) * row_blocks);
    return result;
}

Source block_totals(Device& device, const Source& x) {
    const std::size_t blocks = blocks_of(device, x);
    Step step = scan_step(device, x, false);
    if (!scans_by_tiles(device, x)) return step.files({"scan_totals.glsl"}).make_elements(x.type, blocks);
    const ArrayData totals = by_tiles(step, x, allocate(device, ElementType::uint32, 4 * blocks));
    return {x.type, blocks,
            [totals](Step& next) { next.input("totals", totals).files({"spread_totals.glsl"}); }};
}

}  // namespace

ArrayData prefix_sums(Device& device, const Source& x, bool inclusive) {
    Step step = scan_step(device, x, inclusive);
    // The first block's offset is not used.
    const bool has_offsets = blocks_of(device, x) > 1;
    step.input("offsets", has_offsets ? prefix_sums(device, block_totals(device, x), false)
                                      : allocate(device, x.type, 1));
    if (scans_by_tiles(device, x)) return by_tiles(step, x, allocate(device, x.type, x.shape));
    return step.files({"scan_quad.glsl", "scan.glsl"}).make(x.type, x.shape);
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array scan(const Term& x, bool inclusive) try {
    const algorithms::Job job("a scan", {x});
    algorithms::Source terms = algorithms::values_of(x);
    // A shader reads bytes as uint, so they widen without a copy.
    if (terms.type == ElementType::uint8) terms.type = ElementType::uint32;
    return job.result(algorithms::prefix_sums(job.device(), terms, inclusive));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
