#include "algorithms/row_pass.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

/// How the rows are shared out; see row_pass.glsl.
struct RowShares {
    static constexpr std::size_t least_members = 4, most_members = Step::group_size / 2;
    static constexpr std::size_t usual_slots = 4;

    RowShares(ElementType type, std::size_t length) {
        const auto lanes = static_cast<std::size_t>(lanes_of(type));
        is_ragged = length % lanes != 0;
        texels = divide_up(is_ragged ? length + lanes - 1 : length, lanes);
        members = std::clamp(std::bit_floor(texels / usual_slots), least_members, most_members);
        slots = divide_up(texels, members);
    }

    bool is_ragged;      ///< Some texels are in two rows.
    std::size_t texels;  ///< The most that a row touches.
    std::size_t members, slots;
};

/// A function of `a` and `b` that is one of the texts, by the number of the `fold`.
compiler::LoneExpression for_the_fold(std::string name, ElementType type,
                                      std::span<const std::string> texts) {
    std::string text;
    for (std::size_t at = 0; at + 1 < texts.size(); ++at)
        append(text, "fold == ", at, " ? ", texts[at], " : ");
    return {
        std::move(name), {{"a", type}, {"b", type}, {"fold", ElementType::int32}}, type, text + texts.back()};
}

void add_folds(Step& step, ElementType type, std::size_t length, std::span<const RowFold> folds) {
    std::vector<std::string> combines;
    std::vector<std::string> finishes;
    std::string each;
    for (std::size_t at = 0; at < folds.size(); ++at) {
        combines.push_back(folds[at].fold.combine.text);
        finishes.emplace_back(folds[at].is_mean ? "a / b" : "a");
        step.uniform(concat("neutral", at), folds[at].fold.neutral);
        append(each, "work(", at, ", x_texel", at, ", neutral", at, ", folded", at, "_store);");
    }
    const bool has_mean = std::ranges::any_of(folds, &RowFold::is_mean);
    step.uniform("row_count", has_mean ? detail::Term(length, type).node().number : Bits{});
    step.define("folds", static_cast<int>(folds.size())).define("for_each_fold(work)", each);
    step.function_on_bits(for_the_fold("combine_for", type, combines));
    step.function_on_bits(for_the_fold("finish_for", type, finishes));
}

}  // namespace

bool RowPass::suits(Device& device, ElementType type, const detail::Lines& lines, const Fold& fold) {
    // On an H200, separate passes are quicker for rows of 2,048 texels.
    constexpr std::size_t least_texels = 8, most_texels = 2047;
    constexpr std::size_t most_elements = std::size_t{1} << 30U;  // Rows past the last have indices too.
    const RowShares shares(type, lines.length);
    return Step::has_groups(device) && fold.has_identity && !fold.is_bulky && lines.inner == 1 &&
           lines.outer > 1 && lines.outer * lines.length <= most_elements && shares.texels >= least_texels &&
           shares.texels <= most_texels;
}

// A GPU is slow to store a texel without the one above or below it. On an H100, rows of 3,000 floats take
// longer to store from this pass than to fetch and store in another.
bool RowPass::suits_reader(const detail::Lines& lines) { return std::has_single_bit(lines.length); }

std::string RowPass::row_value(std::size_t fold) { return concat("row_values[", fold, ']'); }

std::string RowPass::kept_texel(std::size_t fold) { return concat("kept[", fold, " * slots + slot]"); }

void RowPass::run(Device& device, const Source& x, const detail::Lines& lines, std::span<const RowFold> folds,
                  std::span<const ArrayData> outputs) {
    const RowShares shares(x.type, lines.length);
    const std::size_t a_texture_row = 4 * quads_a_row(device, x.type, x.shape.size());
    const std::size_t apart = std::bit_floor(std::max<std::size_t>(a_texture_row / lines.length, 1));
    const std::size_t rows_a_group =
        std::max<std::size_t>(Step::group_size / shares.members, apart > 2 ? 8 : 4);

    Step step(device);
    // The slots are spelt out, so that each is a constant even where a driver would not unroll a loop.
    std::string each;
    for (std::size_t slot = 0; slot < shares.slots; ++slot) append(each, "work(", slot, ", x_texel);");
    step.define("for_each_slot(work, x_texel)", each).define("slots", static_cast<int>(shares.slots));
    step.define("members_a_row", static_cast<int>(shares.members)).define("is_ragged", shares.is_ragged);
    step.define("rows_a_group", static_cast<int>(rows_a_group));
    step.define("has_reader", outputs.size() > folds.size());
    step.define("reader_texel", concat("x_texel", folds.size()));
    step.define("by_texels", true).define("has_identity", true);
    step.uniform("row_length", lines.length).uniform("rows_apart", apart);
    for (std::size_t at = 0; at < outputs.size(); ++at)
        step.output(at < folds.size() ? concat("folded", at) : "result", outputs[at]);
    add_folds(step, x.type, lines.length, folds);
    x.provide(step.files({"row_state.glsl"}));
    step.files({"fold_items.glsl", "row_pass.glsl"});
    step.run_groups(divide_up(round_up(lines.outer, 2 * apart), rows_a_group));
}

}  // namespace fragpu::algorithms
