// A merge sort, because each part of a merge's result can find its own inputs: nothing is scattered.
#include "algorithms/sort.hpp"

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/generate.hpp"
#include "algorithms/move.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"

namespace fragpu::algorithms {
namespace {

/// Sorts between two sets of textures. The values, if any, have four elements a texel.
class MergeSort {
public:
    MergeSort(Device& device, Keyed input)
        : device_(device),
          runs_(std::move(input)),
          quads_(quads_in(runs_.keys.shape.size())),
          has_groups_(Step::has_groups(device)) {}

    Keyed run() && {
        Step first = step_over(runs_, true);
        has_groups_ ? pass(first, {"merge_shared.glsl", "sort_tiles.glsl"})
                    : pass(first, {"sort_quads.glsl"});
        spare_ = {};  // That was the input.
        for (std::size_t run_bits = has_groups_ ? tile_bits : 0; std::size_t{1} << run_bits < quads_;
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
        // doubles may lack the last quad's second texel.
        const bool loses_padding = is_real(items.keys.type) && items.keys.shape.size() % 4 != 0;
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
    std::size_t quads_;
    bool has_groups_;
};

}  // namespace

Keyed sorted(Device& device, const Keyed& input) {
    if (!input.values.texture || lanes_of(input.values.type) == 4) return MergeSort(device, input).run();
    const Keyed order =
        MergeSort(device, {input.keys, counting_up(device, ElementType::uint32, input.keys.shape)}).run();
    return {order.keys, gathered(device, input.values, order.values)};
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array sort(const Term& x) try {
    const algorithms::Job job("sort", {x});
    return job.result(algorithms::sorted(job.device(), {algorithms::values_of(x)}).keys);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

std::pair<Array, Array> sort_by_key(const Term& keys, const Term& values) try {
    const algorithms::Job job("sort_by_key", {keys, values});
    const algorithms::Keyed result = algorithms::sorted(
        job.device(), {algorithms::values_of(keys),
                       algorithms::values_beside(keys, "keys", values, "values", "sort_by_key")});
    return {job.result(result.keys), job.result(result.values)};
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
