// A merge sort, because each part of a merge's result can find its own inputs: nothing is scattered.
#include "algorithms/sort.hpp"

#include <bit>
#include <limits>
#include <numeric>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/views.hpp>

#include "algorithms/fold.hpp"
#include "algorithms/generate.hpp"
#include "algorithms/move.hpp"
#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/slices.hpp"
#include "array/terms.hpp"

namespace fragpu::algorithms {
namespace {

/// Sorts between two sets of textures. The values, if any, have four elements a texel.
class MergeSort {
public:
    /// With `row_quads`, a power of two, each row of so many quads is sorted apart.
    MergeSort(Device& device, Keyed input, std::size_t row_quads = SIZE_MAX)
        : device_(device),
          runs_(std::move(input)),
          quads_(quads_in(runs_.keys.shape.size())),
          run_quads_(std::min(quads_, row_quads)),
          has_groups_(Step::has_groups(device) && row_quads >> tile_bits > 0) {}

    Keyed run() && {
        Step first = step_over(runs_, true);
        has_groups_ ? pass(first, {"merge_shared.glsl", "sort_tiles.glsl"})
                    : pass(first, {"sort_quads.glsl"});
        spare_ = {};  // That was the input.
        for (std::size_t run_bits = has_groups_ ? tile_bits : 0; std::size_t{1} << run_bits < run_quads_;
             ++run_bits)
            merge(run_bits);
        return std::move(runs_);
    }

private:
    // Log2 of the quads that a group merges, and of those that share a split on the other path.
    static constexpr std::size_t tile_bits = 9;
    static constexpr std::size_t window_bits = 4;

    Step step_over(const Keyed& items, bool is_first = false) const {
        // Real keys are padded again at each pass. Their padding is a NaN, which ES need not store, and
        // keys of 64 bits may lack the last quad's second texel.
        const bool loses_padding = (is_real(items.keys.type) || detail::is_long(items.keys.type)) &&
                                   items.keys.shape.size() % 4 != 0;
        Step step(device_);
        step.define("pads", is_first || loses_padding);
        step.orders(items.keys.type).files({"sort_items.glsl"}).input("keys", items.keys);
        step.define("has_values", items.values.texture != nullptr);
        if (items.values.texture) step.input("values", items.values);
        return step;
    }

    void merge(std::size_t run_bits) {
        Step step = step_over(runs_);
        step.uniform("run_bits", run_bits).input("splits", splits(run_bits)).files({"merge_path.glsl"});
        has_groups_ ? pass(step, {"merge_shared.glsl", "merge_tiles.glsl"})
                    : pass(step, {"merge_quads.glsl"});
    }

    ArrayData splits(std::size_t run_bits) const {
        const std::size_t bits = has_groups_ ? tile_bits : window_bits;
        if (run_bits < bits)
            return allocate(device_, ElementType::uint32, 1);  // Every merge lies within a window.
        Step step = step_over({runs_.keys});
        step.uniform("run_bits", run_bits)
            .uniform("window_bits", bits)
            .files({"merge_path.glsl", "merge_splits.glsl"});
        return step.make(ElementType::uint32, 4 * divide_up(quads_, std::size_t{1} << bits));
    }

    void pass(Step& step, std::initializer_list<std::string_view> files) {
        const auto add_output = [&](const char* name, const ArrayData& from, ArrayData& to) {
            if (!to.texture) to = allocate(device_, from.type, from.shape);
            step.output(name, to);
        };
        add_output("sorted_keys", runs_.keys, spare_.keys);
        if (runs_.values.texture) add_output("sorted_values", runs_.values, spare_.values);
        step.files(files);
        has_groups_ ? step.run_groups(divide_up(quads_, std::size_t{1} << tile_bits)) : step.run();
        std::swap(runs_, spare_);
    }

    Device& device_;
    Keyed runs_, spare_;
    std::size_t quads_, run_quads_;
    bool has_groups_;
};

/// The sorted elements, or with `gives_order` where each came from. Lines are made rows, and padded to a
/// power of two with numbers that stay at the end.
Term sorted_along(const Job& job, const Term& x, std::size_t axis, bool gives_order) {
    std::vector<std::int64_t> order(x.shape().rank());
    std::iota(order.begin(), order.end(), 0);
    std::swap(order[axis], order.back());
    const std::size_t length = x.shape()[axis];
    const bool has_rows = length < x.shape().size();
    const std::size_t padded = has_rows ? std::bit_ceil(std::max<std::size_t>(length, 4)) : length;
    std::vector<detail::Margins> margins(order.size());
    margins.back().after = static_cast<std::int64_t>(padded - length);
    const ElementType type = type_of(x);
    const Term rows = pad(permute(x, order), margins, Edge::zero,
                          is_real(type) ? Term(std::numeric_limits<double>::quiet_NaN(), type)
                                        : identity_of(type, detail::Extreme::least));

    Keyed input{values_of(rows)};
    if (gives_order)
        input.values = values_of(places_in(x.device(), rows.shape(), detail::along(order.size() - 1)));
    const Keyed result = MergeSort(job.device(), std::move(input), has_rows ? padded / 4 : SIZE_MAX).run();
    return permute(
        part_of(Term(job.result(gives_order ? result.values : result.keys)), order.size() - 1, 0, length),
        order);
}

/// With no axis, of all the elements in flat order.
Term sorted_term(std::string_view call, const Term& x, std::optional<std::int64_t> axis, bool gives_order) {
    const Job job(call, {x});
    if (axis) return sorted_along(job, widened(x), detail::checked_axis(call, x.shape(), *axis), gives_order);
    return refolded(sorted_along(job, flattened(widened(x)), 0, gives_order), x.shape());
}

}  // namespace

Keyed sorted(Device& device, const Keyed& input) {
    if (!input.values.texture || lanes_of(input.values.type) == 4) return MergeSort(device, input).run();
    const Keyed order =
        MergeSort(device, {input.keys, counting_up(device, ElementType::uint32, input.keys.shape)}).run();
    return {order.keys, gathered(device, input.values, order.values)};
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array sort(const Term& x, std::optional<std::int64_t> axis) try {
    return cast_to(type_of(x), algorithms::sorted_term("sort", x, axis, false)).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array argsort(const Term& x, std::optional<std::int64_t> axis) try {
    return algorithms::sorted_term("argsort", x, axis, true).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

std::pair<Array, Array> sort_by_key(const Term& keys, const Term& values) try {
    const algorithms::Job job("sort_by_key", {keys, values});
    const algorithms::Keyed result = algorithms::sorted(
        job.device(), {algorithms::values_of(widened(keys)),
                       algorithms::values_beside(keys, "keys", values, "values", "sort_by_key")});
    return {cast_to(type_of(keys), Term(job.result(result.keys))).evaluate(), job.result(result.values)};
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
