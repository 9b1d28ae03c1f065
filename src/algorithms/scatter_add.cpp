// Three ways to add by index, none by blending: comparing with each slot, atomic operations, and a sort.
#include <array>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/views.hpp>

#include "algorithms/atomic_words.hpp"
#include "algorithms/fold.hpp"
#include "algorithms/move.hpp"
#include "algorithms/scatter.hpp"
#include "algorithms/search.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"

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

/// A vector or a complex number is a row of its components.
ArrayData sums_by_components(const Job& job, const Keyed& input, const Shape& shape) {
    const ElementType type = input.values.type;
    const ElementType part = has_doubles(type) ? ElementType::float64 : ElementType::float32;
    const std::size_t width = detail::size_in_bytes(type) / detail::size_in_bytes(part);
    const ArrayData keys = values_of(indices_in_rows(Term(job.result(input.keys)), width));
    return {
        type, shape,
        sums_by_index(job.device(), {keys, {part, keys.shape, input.values.texture}}, {shape.size(), width})
            .texture};
}

/// Integers wrap, so a slot's sum is exactly the difference of two running sums of the sorted values.
ArrayData sums_of_longs(const Job& job, const Keyed& input, const Shape& shape) {
    Device& device = job.device();
    const Keyed segments = sorted(device, input);
    const Term running(scan(flattened(Term(job.result(segments.values))), true, std::nullopt));
    const Term before =
        pad(running, std::array{detail::Margins{1, 0}}, Edge::zero, Term(0, input.values.type));
    const ArrayData slots = counting_up(device, segments.keys.type, shape);
    const auto sums_up_to = [&](bool includes_own) {
        return indexed(before, shape,
                       std::array{detail::AxisIndex{
                           {}, Term(job.result(ranks_in(device, segments.keys, slots, includes_own)))}});
    };
    return values_of(sums_up_to(true) - sums_up_to(false));
}

}  // namespace
}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array scatter_add(const Term& values, const Term& indices, const Shape& shape, std::string_view call) try {
    const algorithms::Job job(call, {values, indices});
    const algorithms::ByIndex input(job, call, values, indices, shape);
    const ElementType type = type_of(values);
    const ArrayData result = algorithms::is_number(type)
                                 ? algorithms::sums_by_index(job.device(), input.pairs, shape)
                             : is_long(type) ? algorithms::sums_of_longs(job, input.pairs, shape)
                                             : algorithms::sums_by_components(job, input.pairs, shape);
    input.check(result);
    return job.result(result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
