// Three ways to add by index, none by blending: comparing with each slot, atomic operations, and a sort.
#include <array>

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/atomic_words.hpp"
#include "algorithms/axis_sum.hpp"
#include "algorithms/index_check.hpp"
#include "algorithms/move.hpp"
#include "algorithms/scatter.hpp"
#include "array/job.hpp"

namespace fragpu::algorithms {
namespace {

/// It takes a time in proportion to the slots.
ArrayData sums_by_comparing(Device& device, const Keyed& input, const Shape& shape) {
    constexpr int chunk_quads = 128;
    const ElementType type = input.values.type;
    const std::size_t chunks = divide_up(quads_in(input.keys.shape.size()), std::size_t{chunk_quads});
    const std::size_t columns = round_up(shape.size(), std::size_t{16});
    std::array<ArrayData, 4> parts;
    Step step(device);
    step.computes_with(type)
        .define("chunk_quads", chunk_quads)
        .input("indices", input.keys)
        .input("values", input.values);
    for (std::size_t at = 0; at < parts.size(); ++at)
        step.output(concat("part", at), parts[at] = allocate(device, type, {chunks, columns / 4}));
    step.files({"sums_by_comparing.glsl"}).is_slow().run();

    const Source rows(type, {chunks, columns}, [&parts](Step& reader) {
        for (std::size_t at = 0; at < parts.size(); ++at) reader.input(concat("part", at), parts[at]);
        reader.files({"interleaved_parts.glsl"});
    });
    ArrayData sums = axis_sum(device, rows, 0);
    sums.shape = {1, columns};
    sums = resized(device, sums, {1, shape.size()});
    sums.shape = shape;
    return sums;
}

ArrayData sums_by_atomics(Device& device, const Keyed& input, const Shape& shape) {
    const auto words_from = [&](Step step, const char* output, std::size_t count, std::string_view file) {
        ArrayData words = zero_words(device, count);
        step.input("indices", input.keys).input("values", input.values).uniform("slots", shape.size());
        step.output(output, words)
            .files({"each_index.glsl", file})
            .run_atomic_groups(groups_for_quads(input.keys));
        return words;
    };
    const ElementType type = input.values.type;
    if (!is_real(type))
        return elements_of_words(device, words_from(Step(device), "sums", shape.size(), "add_integers.glsl"),
                                 type, shape);

    const ArrayData greatest = words_from(Step(device), "greatest", shape.size(), "greatest_floats.glsl");
    const ArrayData sums =
        words_from(Step(device).input("greatest", greatest), "sums", 3 * shape.size(), "add_floats.glsl");
    return Step(device)
        .input("greatest", greatest)
        .input("sums", sums)
        .files({"round_sums.glsl"})
        .make_elements(type, shape);
}

/// After the sort, each value becomes the sum of itself and the earlier ones with its key.
ArrayData sums_by_sorting(Device& device, const Keyed& input, const Shape& shape) {
    Keyed segments = sorted(device, input);
    const ElementType type = segments.values.type;
    for (std::uint64_t reach = 1; reach < segments.keys.shape.size(); reach *= 4) {
        Step step(device);
        step.computes_with(type)
            .define("is_within_quads", reach == 1)
            .uniform("reach", static_cast<std::size_t>(reach));
        step.input("keys", segments.keys).input("x", segments.values);
        segments.values = step.files({"segment_sums.glsl"}).make(type, segments.values.shape);
    }
    return segment_ends(device, segments, shape, {});
}

ArrayData sums_by_index(Device& device, const Keyed& input, const Shape& shape) {
    constexpr std::size_t most_compared = 512;
    const std::size_t count = input.keys.shape.size();
    if (input.values.type == ElementType::float64 || count == 0 || shape.size() == 0)
        return sums_by_sorting(device, input, shape);
    if (shape.size() <= most_compared) return sums_by_comparing(device, input, shape);
    // With more slots than values, the words would take more memory and time than a sort.
    const bool has_words = shape.size() <= count && can_have_words(device, std::uint64_t{3} * shape.size());
    return has_words ? sums_by_atomics(device, input, shape) : sums_by_sorting(device, input, shape);
}

}  // namespace
}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array scatter_add(const Term& values, const Term& indices, const Shape& shape) try {
    const algorithms::Job job("scatter_add", {values, indices});
    const algorithms::Keyed input = algorithms::by_index(values, indices, "scatter_add");
    const ArrayData result = algorithms::sums_by_index(job.device(), input, shape);
    algorithms::check_indices(job.device(), "scatter_add", input.keys, shape.size(), result);
    return job.result(result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
