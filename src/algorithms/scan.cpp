#include "algorithms/scan.hpp"

#include <bit>

#include <fragpu/detail/algorithm.hpp>

#include "array/axes.hpp"
#include "array/job.hpp"
#include "array/terms.hpp"
#include "steps/own_kernel.hpp"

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

/// Along axis 1. Each level has a quarter of the elements of the one before.
ArrayData scanned_lines(Device& device, ElementType type, const ArrayData& x, bool inclusive) {
    const Shape shorter = detail::with_extent(x.shape, 1, (x.shape[1] - 1) / 4);
    ArrayData totals = OwnKernel(device, "line_totals.glsl", type).array("x", x).make_lines(shorter);
    if (shorter[1] > 1) totals = scanned_lines(device, type, totals, true);
    return OwnKernel(device, "line_scan.glsl", type)
        .array("x", x)
        .array("totals", totals)
        .number("inclusive", int{inclusive})
        .make_lines(x.shape);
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

Array scan(const Term& x, bool inclusive, std::optional<std::int64_t> axis) try {
    const std::string_view call = inclusive ? "inclusive_scan" : "exclusive_scan";
    const algorithms::Job job(call, {x});
    const Lines lines =
        axis ? Lines(x.shape(), checked_axis(call, x.shape(), *axis)) : Lines(x.shape().size(), 0);
    if (lines.length == x.shape().size() && algorithms::is_number(type_of(x))) {
        algorithms::Source terms = algorithms::values_of(x);
        // A shader reads bytes as uint, so they widen without a copy.
        if (terms.type == ElementType::uint8) terms.type = ElementType::uint32;
        return job.result(algorithms::prefix_sums(job.device(), terms, inclusive));
    }
    const ElementType type = type_of(x) == ElementType::uint8 ? ElementType::uint32 : type_of(x);
    if (x.shape().size() == 0) return cast_to(type, x).evaluate();
    const ArrayData terms{type_of(x), lines.shape(), algorithms::values_of(x).texture};
    return job.result(
        {type, x.shape(), algorithms::scanned_lines(job.device(), type, terms, inclusive).texture});
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
