#include "algorithms/fold.hpp"

#include <algorithm>
#include <limits>

#include "algorithms/reduce.hpp"
#include "array/axes.hpp"
#include "compiler/analysis/cost.hpp"
#include "compiler/kernel/types.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Extreme;
using detail::Lines;

compiler::LoneExpression of_two(ElementType type, std::string_view text) {
    return {"reduce", {{"a", type}, {"b", type}}, type, std::string(text)};
}

Step fold_step(Device& device, const Source& x, const Fold& fold, bool by_texels) {
    Step step(device);
    if (fold.has_loops) step.loops();
    if (fold.is_bulky) step.is_narrow();
    step.define("by_texels", by_texels).define("has_identity", fold.has_identity);
    x.provide(step.define("combine", fold.combine.name).uniform("neutral", fold.neutral));
    step.function_on_bits(fold.combine).files({"fold_items.glsl", "pairwise.glsl"});
    return step;
}

constexpr std::size_t members_a_row = 32;

ArrayData rows_by_groups(Device& device, const Source& x, const Fold& fold, std::size_t rows,
                         std::size_t items) {
    ArrayData result = allocate(device, x.type, rows);
    Step step = fold_step(device, x, fold, true);
    step.uniform("terms", items).uniform("turns", turns_for(divide_up(items, members_a_row)));
    step.output("result", result)
        .files({"fold_groups.glsl"})
        .run_groups(divide_up(rows, Step::group_size / members_a_row));
    return result;
}

/// One pass. Unless it is the last, it leaves `lines` describing its result.
ArrayData join_chunks(Device& device, const Source& x, const Fold& fold, Lines& lines) {
    const auto lanes = static_cast<std::size_t>(lanes_of(x.type));
    const bool by_rows = !fold.is_bulky && fold.has_identity && lines.inner == 1 && lines.length % lanes == 0;
    const bool by_columns = !fold.is_bulky && !by_rows && lines.inner % lanes == 0;
    const std::size_t items = by_rows ? lines.length / lanes : lines.length;
    if (by_rows && Step::has_groups(device) && items > max_joined && items <= members_a_row * max_joined)
        return rows_by_groups(device, x, fold, lines.outer, items);
    const std::size_t chunks = std::max<std::size_t>(divide_up(items, max_joined), 1);
    const bool interleaves = by_rows && chunks > 1;
    lines.length = interleaves ? chunks * lanes : chunks;

    Step step = fold_step(device, x, fold, by_rows || by_columns);
    step.define("interleaves", interleaves).define("joins_lanes", by_rows && !interleaves);
    step.files({"fold.glsl"}).uniform("is_last", std::size_t{chunks == 1});
    step.uniform("terms", items).uniform("chunks", chunks).uniform("turns", turns_for(items));
    step.uniform("inner", by_columns ? lines.inner / lanes : lines.inner);
    const Shape shape(lines.outer * lines.length * lines.inner);
    return by_columns || interleaves ? step.make(x.type, shape) : step.make_elements(x.type, shape);
}

}  // namespace

Fold Fold::sum(Device& device, ElementType type) {
    return {.combine = of_two(type, "a + b"), .is_bulky = is_emulated(device, type)};
}

Fold Fold::extreme(Device& device, ElementType type, Extreme which) {
    return {of_two(type, which == Extreme::least ? "min(a, b)" : "max(a, b)"), true,
            identity_of(type, which).node().number, is_emulated(device, type)};
}

Fold Fold::custom(Device& device, ElementType type, std::string_view operation, const Bits& initial) {
    constexpr std::size_t bulky_cost = 100;
    const compiler::LoneExpression combine = of_two(type, operation);
    const compiler::ir::Function code = parse(combine, device.libraries().choose(false));
    return {combine, false, initial, compiler::cost_of(code.body) > bulky_cost,
            compiler::loops_in(code.body) > 0};
}

ArrayData folded(Device& device, const Source& x, std::size_t axis, const Fold& fold) {
    const Shape shape = detail::without_axis(x.shape, axis);
    Lines lines(x.shape, axis);
    ArrayData result = join_chunks(device, x, fold, lines);
    while (result.shape.size() > shape.size()) result = join_chunks(device, result, fold, lines);
    result.shape = shape;
    return result;
}

ArrayData axis_sum(Device& device, const Source& x, std::size_t axis) {
    const Shape shape = detail::without_axis(x.shape, axis);
    if (shape.size() != 1 || !is_number(x.type)) return folded(device, x, axis, Fold::sum(device, x.type));
    return {x.type, shape, total_of(device, x).texture};
}

detail::Term identity_of(ElementType type, Extreme which) {
    const bool is_greatest = which == Extreme::least;
    if (type == ElementType::int64) return {is_greatest ? INT64_MAX : INT64_MIN, type};
    if (type == ElementType::uint64) return {is_greatest ? UINT64_MAX : 0, type};
    if (compiler::value_type_of(type).holds_reals())
        return {(is_greatest ? 1 : -1) * std::numeric_limits<double>::infinity(), type};
    return {is_greatest ? range_of_integers(type).second : range_of_integers(type).first, type};
}

}  // namespace fragpu::algorithms
