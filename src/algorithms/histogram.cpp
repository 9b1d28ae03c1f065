// Four ways to count, all in integers: in shared memory, in atomic words, edge by edge, and by sorting.
#include <algorithm>

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/atomic_words.hpp"
#include "algorithms/bin_edges.hpp"
#include "algorithms/fold.hpp"
#include "algorithms/move.hpp"
#include "algorithms/sort.hpp"
#include "array/job.hpp"
#include "array/terms.hpp"

namespace fragpu::algorithms {
namespace {

class Histogram {
public:
    Histogram(Device& device, ArrayData x, BinEdges edges)
        : device_(device),
          x_(std::move(x)),
          edges_(std::move(edges)),
          bins_(edges_.values.shape.size() - 1) {}

    ArrayData counts() const {
        if (Step::has_atomics(device_) && bins_ <= max_shared_bins) return counts_in_shared_memory();
        if (can_have_words(device_, bins_)) return counts_in_words();
        const ArrayData ranks = bins_ <= max_counted_bins ? ranks_by_counting() : ranks_by_sorting();
        return Step(device_).input("x", ranks).files({"differences.glsl"}).make_elements(count_type, bins_);
    }

private:
    static constexpr ElementType count_type = ElementType::uint32;
    static constexpr std::size_t max_shared_bins = 2048;
    static constexpr std::size_t max_counted_bins = 256;  // Counting takes a time in proportion to the bins.

    Step step_over(const ArrayData& elements) const {
        Step step(device_);
        step.orders(x_.type).files({"edges.glsl"}).input("x", elements);
        step.input("edges", edges_.values).uniform("first_closed", edges_.first_closed);
        return step;
    }

    /// A row for each chunk of the elements, of whole quads.
    Shape chunk_rows(std::size_t chunk_quads, std::size_t columns) const {
        return {std::max<std::size_t>(divide_up(quads_in(x_.shape.size()), chunk_quads), 1),
                4 * quads_in(columns)};
    }

    ArrayData counts_in_shared_memory() const {
        constexpr std::size_t chunk_quads = 4096;
        const ArrayData rows = allocate(device_, count_type, chunk_rows(chunk_quads, bins_));
        Step step = step_over(x_);
        step.define("max_bins", int{max_shared_bins}).define("chunk_quads", int{chunk_quads});
        step.code("shared uvec2 edge_keys[max_bins + 1];\n#define edge_key(edge) edge_keys[edge]");
        step.files({"bin_of.glsl", "histogram_tiles.glsl"}).output("result", rows).run_groups(rows.shape[0]);

        ArrayData padded = axis_sum(device_, rows, 0);
        padded.shape = {1, rows.shape[1]};
        ArrayData counts = resized(device_, padded, {1, bins_});
        counts.shape = bins_;
        return counts;
    }

    ArrayData counts_in_words() const {
        const ArrayData counts = zero_words(device_, bins_);
        Step step = step_over(x_);
        step.code("#define edge_key(edge) key_of(edges_bits(edge).xy)")
            .files({"bin_of.glsl", "histogram_words.glsl"});
        step.output("counts", counts).run_atomic_groups(groups_for_quads(x_));
        return elements_of_words(device_, counts, count_type, bins_);
    }

    ArrayData ranks_by_counting() const {
        constexpr std::size_t chunk_quads = 1024;
        Step step = step_over(x_);
        step.define("chunk_quads", int{chunk_quads})
            .files({"ranks_by_counting.glsl"})
            .is_slow()
            .loops(chunk_quads);
        return axis_sum(device_, step.make(count_type, chunk_rows(chunk_quads, bins_ + 1)), 0);
    }

    ArrayData ranks_by_sorting() const {
        Step step = step_over(sorted(device_, {x_}).keys);
        return step.files({"search.glsl", "ranks_by_search.glsl"}).make_elements(count_type, bins_ + 1);
    }

    Device& device_;
    ArrayData x_;
    BinEdges edges_;
    std::size_t bins_;
};

}  // namespace
}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array histogram(const Term& numbers, std::int64_t bins, double low, double high) try {
    const Term x = is_long(type_of(numbers)) ? cast_to(ElementType::float64, numbers) : widened(numbers);
    const algorithms::Job job("histogram", {x});
    algorithms::BinEdges edges = algorithms::bin_edges(job.device(), x.node().type, bins, low, high);
    return job.result(
        algorithms::Histogram(job.device(), algorithms::values_of(x), std::move(edges)).counts());
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
