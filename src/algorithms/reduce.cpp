#include "algorithms/reduce.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include <fragpu/detail/views.hpp>

#include "algorithms/fold.hpp"
#include "array/job.hpp"
#include "array/slices.hpp"
#include "array/terms.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

struct Reduction {
    /// Gives a step State and its functions; see reduce_sum.glsl.
    std::function<void(Step&)> provide_state;
    bool keeps_order = false;
    std::optional<Bits> initial{};      ///< A state that comes before all elements.
    std::optional<ElementType> type{};  ///< If the last state is an element of this type.
};

/// How a pass shares its items out.
struct Shares {
    std::size_t turns, texels;
    std::size_t stride;  ///< When neighbouring workers join neighbouring items, their fetches are coalesced.
    std::size_t row_bits = 2;  ///< See reduce.glsl. With 2, workers stay in order.
};

Shares shares_for_texels(std::size_t items) {
    if (items <= max_joined) return {turns_for(items), 1, 1};
    constexpr std::size_t stride = 4;  // A cache line of texels.
    return {turns_for(items), stride * divide_up(items, stride * max_joined), stride};
}

/// `row` is how many items a row of their texture has, or 0 to keep the workers in order.
Shares shares_for_groups(std::size_t items, std::size_t row) {
    // Enough groups to fill a large GPU, and few enough for one group to join their states.
    constexpr std::size_t wanted_workers = 1024 * Step::group_size;
    const bool fits_one_group = items <= 16 * Step::group_size;
    const std::size_t turns = turns_for(divide_up(items, fits_one_group ? Step::group_size : wanted_workers));
    const std::size_t groups = std::max<std::size_t>(divide_up(items, 4 * turns * Step::group_size), 1);
    if (row < Step::group_size) return {turns, groups, groups * Step::group_size};
    const std::size_t patches = round_up(groups, row / 4);
    return {turns, patches, patches * Step::group_size, static_cast<std::size_t>(std::countr_zero(row))};
}

/// Each pass leaves at most a texel for 64 items, so the passes' textures take under a sixteenth of the
/// input.
ArrayData reduce_to_texel(Device& device, const Source& x, const Reduction& reduction) {
    ArrayData states;
    for (std::size_t items = quads_in(x.shape.size());;) {
        const bool is_first = !states.texture;
        const std::size_t row =
            is_first && !reduction.keeps_order ? quads_a_row(device, x.type, x.shape.size()) : 0;
        const auto [turns, texels, stride, row_bits] =
            Step::has_groups(device) ? shares_for_groups(items, row) : shares_for_texels(items);
        Step step(device);
        step.computes_with(x.type)
            .define("is_first_pass", is_first)
            .define("has_initial", reduction.initial.has_value());
        is_first ? x.provide(step) : void(step.input("x", states));
        reduction.provide_state(step);
        step.files({"reduce_items.glsl", "pairwise.glsl", "reduce.glsl"});
        step.uniform("elements", x.shape.size()).uniform("items", items).uniform("turns", turns);
        step.uniform("stride", reduction.keeps_order ? 1 : stride).uniform("row_bits", row_bits);
        if (reduction.initial) step.uniform("initial", texels == 1 ? *reduction.initial : Bits{});

        states = texels == 1 && reduction.type ? allocate(device, *reduction.type, 1)
                                               : allocate(device, ElementType::uint32, 4 * texels);
        step.output("result", states);
        Step::has_groups(device) ? step.run_groups(texels) : step.run();
        if (texels == 1) return states;
        items = texels;
    }
}

Reduction summation() {
    return {[](Step& step) { step.files({"reduce_sum.glsl"}); }};
}

/// Of integers. 64 bits hold the sum of the longest array.
Reduction exact_summation() {
    return {[](Step& step) { step.files({"reduce_exact_sum.glsl"}); }};
}

/// By a user's expression of `a` and `b`. Throws for a mistake in it.
Reduction combination(Device& device, ElementType type, std::string_view operation, const Bits& initial) {
    const auto provide = [fold = Fold::custom(device, type, operation, initial)](Step& step) {
        if (fold.has_loops) step.loops();
        if (fold.is_bulky) step.is_narrow();
        step.function(fold.combine).files({"reduce_custom.glsl"});
    };
    return {provide, true, Bits{initial[0], initial[1], 1, 0}};
}

Bits read_texel(Device& device, const ArrayData& texel) {
    Bits bits{};
    download(device, texel, bits.data(), bits.size());
    return bits;
}

std::uint64_t read_exact_sum(Device& device, const ArrayData& state) {
    const Bits words = read_texel(device, state);
    return std::uint64_t{words[1]} << 32U | words[0];
}

}  // namespace

std::size_t turns_for(std::size_t items) { return std::bit_ceil(quads_in(std::min(items, max_joined))); }

ArrayData total_of(Device& device, const Source& x) {
    Reduction reduction = summation();
    reduction.type = x.type;
    return reduce_to_texel(device, x, reduction);
}

ArrayData extreme_of(Device& device, const Source& x, detail::Extreme which) {
    const auto provide = [&](Step& step) {
        step.orders(x.type)
            .define("wants_greatest", which == detail::Extreme::greatest)
            .files({"reduce_extreme.glsl"});
    };
    return reduce_to_texel(device, x, {provide});
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

void sum(const Term& x, void* total) try {
    const algorithms::Job job("sum", {x});
    if (!algorithms::is_number(type_of(x))) {
        sum_along("sum", flattened(x), 0).read(total, 1, 0);
    } else if (algorithms::is_real(x.node().type)) {
        const ArrayData state = reduce_to_texel(job.device(), x, algorithms::summation());
        algorithms::store_number(algorithms::read_texel(job.device(), state), x.node().type, total);
    } else {
        const ArrayData state = reduce_to_texel(job.device(), x, algorithms::exact_summation());
        const std::uint64_t exact = algorithms::read_exact_sum(job.device(), state);
        std::memcpy(total, &exact, sizeof exact);
    }
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

// The low and the high words of the products are summed apart, so that no partial sum can overflow.
std::uint64_t dot_of_words(const Term& a, const Term& b) try {
    const algorithms::Job job("dot", {a, b});
    const ElementType type = a.node().type;
    const Term low_words(Operation::cast, ElementType::uint32, {Term(Operation::multiply, type, {a, b})});
    const Term high_words(Operation::multiply_high, type, {a, b});
    const ArrayData low_state = reduce_to_texel(job.device(), low_words, algorithms::exact_summation());
    const ArrayData high_state = reduce_to_texel(job.device(), high_words, algorithms::exact_summation());

    const std::uint64_t low = algorithms::read_exact_sum(job.device(), low_state);
    const std::uint64_t high = algorithms::read_exact_sum(job.device(), high_state) + (low >> 32U);
    const bool is_signed = type == ElementType::int32;
    const auto signed_high = static_cast<std::int64_t>(high);
    if (is_signed ? signed_high < INT32_MIN || signed_high > INT32_MAX : high > UINT32_MAX) {
        fail(Errc::limit_exceeded, "dot: the result does not fit ", is_signed ? "an int64_t" : "a uint64_t",
             "; for a rounded one, convert the arrays with cast<float>()");
    }
    return high << 32U | (low & UINT32_MAX);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

std::size_t count(const Term& mask) try {
    const algorithms::Job job("count", {mask});
    const ArrayData state = reduce_to_texel(job.device(), ones_where(mask), algorithms::summation());
    return algorithms::read_texel(job.device(), state)[0];
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

std::size_t find_extreme(const Term& x, Extreme which, std::string_view call, void* value) try {
    const algorithms::Job job(call, {x});
    if (x.shape().size() == 0)
        fail(Errc::shape_mismatch, call, " needs an element, but the array of shape ", to_string(x.shape()),
             " is empty");
    if (!algorithms::is_number(type_of(x))) {
        std::int32_t index = 0;
        arg_extreme_along(call, flattened(x), which, 0).read(&index, 1, 0);
        part_of(flattened(x), 0, index, 1).evaluate().read(value, 1, 0);
        return static_cast<std::size_t>(index);
    }
    const algorithms::Bits found =
        algorithms::read_texel(job.device(), algorithms::extreme_of(job.device(), x, which));
    algorithms::store_number(found, x.node().type, value);
    return found[2];
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

void reduce(const Term& x, std::string_view operation, const Term& initial, void* result) try {
    const algorithms::Job job("reduce", {x});
    const ElementType type = x.node().type;
    if (!algorithms::is_number(type))
        return reduce_along(flattened(x), operation, initial, 0).read(result, 1, 0);
    const algorithms::Reduction reduction =
        algorithms::combination(job.device(), type, operation, initial.node().number);
    const ArrayData state = reduce_to_texel(job.device(), x, reduction);
    algorithms::store_number(algorithms::read_texel(job.device(), state), type, result);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
