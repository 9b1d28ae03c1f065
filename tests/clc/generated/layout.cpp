#include "clc/generated/layout.hpp"

namespace fragpu::clc::generated {

Layout::Layout(Author& author, const Axes& axes, bool is_affine)
    : is_shuffled_(!is_affine && author.random.one_in(3)) {
    Random& random = author.random;
    width = random.pick({1U, 1U, 1U, 1U, 2U, 3U, 4U, is_affine ? 1U : 8U, is_affine ? 2U : 19U});
    stride = width + random.pick({0U, 0U, 0U, 0U, 0U, 1U, 2U});
    base = random.pick({0U, 0U, 0U, 1U, 2U, 4U, 7U, 64U});
    for (std::size_t axis = axes.size(); axis-- > 0;)
        steps_.push_back({axis, random.one_in(6), random.pick({0U, 0U, 0U, 1U, 3U}), random.one_in(4)});
    if (random.one_in(3)) std::swap(steps_.back(), steps_[random.below(steps_.size())]);
    steps_.front().padding = 0;
    for (const Step& step : steps_) slots *= axes[step.axis].extent + step.padding;
}

std::string Layout::index(Author& author, const Axes& axes) const {
    std::string text;
    for (const auto& [place, is_reversed, padding, is_constant] : steps_) {
        const Axis& axis = axes[place];
        const std::string extent = is_constant ? concat(axis.extent) : axis.extent_text;
        const std::string along = is_reversed ? concat('(', extent, " - 1 - ", axis.index, ')') : axis.index;
        const std::string pitch = padding > 0 ? concat('(', extent, " + ", padding, ')') : extent;
        text = text.empty()
                   ? along
                   : author.write(author.random.pick({"(#0 * #1 + #2)", "(#2 + #1 * #0)", "(#0 * #1 + #2)",
                                                      "mad24((int)#0, (int)#1, (int)#2)"}),
                                  uint_type, 0, {text, pitch, along});
    }
    constexpr std::size_t prime = 100'003;  // Above any number of slots.
    if (is_shuffled_) text = concat("(((uint)", text, " * ", prime % slots, " + 5) % ", slots, ')');
    if (stride == 4 && author.random.one_in(2)) {
        text = concat('(', text, " << 2)");
    } else if (stride > 1) {
        text = concat(stride, " * ", text);
    }
    return base > 0 ? concat(text, " + ", base) : text;
}

}  // namespace fragpu::clc::generated
