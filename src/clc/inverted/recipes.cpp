#include "clc/inverted/recipes.hpp"

#include <algorithm>

#include "support/remembered.hpp"

namespace fragpu::clc::inverted {
namespace {

Setting::Array array_of(const detail::ArrayData& data) {
    const gl::Layout& layout = data.texture->layout();
    const auto bytes = [&](std::size_t texels) {
        return static_cast<std::int64_t>(texels * texel_bytes(layout.format));
    };
    return {layout.format, static_cast<std::int64_t>(data.bytes()), bytes(layout.layer_texels())};
}

bool is_about_as_quick(const Inversion& run, const Inversion& single) {
    constexpr std::int64_t few_elements = 1024;
    using compiler::clc::inverted::Sweep;
    return std::equal(run.sweeps.begin(), run.sweeps.end(), single.sweeps.begin(), single.sweeps.end(),
                      [](const Sweep& a, const Sweep& b) {
                          return a.elements <= b.elements + b.elements / 4 + few_elements &&
                                 a.unit_bytes == b.unit_bytes && a.lone_loops == b.lone_loops;
                      });
}

}  // namespace

Recipes::Recipes(std::shared_ptr<const Code> code, bool only_alarms)
    : code_(std::move(code)),
      reporting_(only_alarms ? Reporting::alarm : Reporting::sites),
      steers_(code_->entry.code.parameters.size()) {
    try {
        outlines_ = std::make_shared<const Outlines>(compiler::clc::inverted::outlines_of(code_->entry));
    } catch (const Declined& declined) {
        recipes_.push_back(std::make_shared<Recipe>(Recipe{.declined = declined}));
        return;
    }
    for (const auto& outline : *outlines_) {
        for (const compiler::ir::Value argument : outline.arguments) {
            const auto place = static_cast<std::size_t>(argument->number);
            if (outline.steering.contains(argument)) steers_[place] = true;
            if (place >= compiler::clc::Entry::argument_of(compiler::clc::Query::local_id) &&
                compiler::clc::inverted::is_id(place))
                asks_about_groups_ = true;
        }
    }
}

void Recipes::find(const compiler::Target& target, const Work& work, Serving& serving) {
    serving.arrays.clear();
    if (!outlines_) {
        serving.recipe = recipes_.front();
        return;
    }
    progression_.add(setting_of(work, serving.arrays));
    const Setting& setting = progression_.latest();
    bool is_new = false;
    serving.recipe = remembered(
        recipes_, [&](const auto& each) { return read_dials(each->setting, setting, serving.reading); },
        [&] {
            is_new = true;
            return make(target, setting);
        });
    if (is_new) read_dials(serving.recipe->setting, setting, serving.reading);
    constexpr double weight = 0.125;
    share_of_new_ += weight * ((is_new ? 1 : 0) - share_of_new_);
}

Setting Recipes::setting_of(const Work& work, std::vector<detail::ArrayState*>& arrays) const {
    Setting setting{work.global,   asks_about_groups_ ? work.local : Sizes{1, 1, 1}, work.offset, {}, {},
                    work.arguments};
    for (std::size_t at = 0; at < steers_.size(); ++at) {
        if (!steers_[at]) setting.arguments[at] = 0;
    }
    for (const Bytes& object : work.objects) {
        Setting::Buffer& buffer = setting.buffers.emplace_back();
        if (object.array == nullptr || object.count == 0) continue;
        buffer = {static_cast<std::size_t>(std::ranges::find(arrays, object.array) - arrays.begin()),
                  static_cast<std::int64_t>(object.first), static_cast<std::int64_t>(object.count)};
        if (buffer.array != arrays.size()) continue;
        arrays.push_back(object.array);
        setting.arrays.push_back(array_of(object.array->data));
    }
    return setting;
}

std::shared_ptr<Recipe> Recipes::make(const compiler::Target& target, const Setting& setting) {
    std::optional<Declined> first;
    for (const auto& outline : *outlines_) {
        try {
            auto single = std::make_unique<Inversion>(outline, setting);
            const std::shared_ptr<Recipe> for_run = make_for_run(target, *single);
            return for_run ? for_run : recipe_of(target, std::move(single));
        } catch (const Declined& declined) {
            first = first.value_or(declined);
        }
    }
    return std::make_shared<Recipe>(Recipe{setting, first});
}

/// For the launches that are likely to follow too, if as many of them as are worth it can be inverted at
/// once.
std::shared_ptr<Recipe> Recipes::make_for_run(const compiler::Target& target, const Inversion& single) {
    const auto has_alarm = [](const Recipe::Pass& pass) { return pass.reporting == Reporting::alarm; };
    std::vector<std::int64_t> reading;
    while (std::optional<Setting> guess = progression_.guess()) {
        if (!read_dials(*guess, single.setting, reading)) break;  // Its steps wrap round.
        try {
            auto inversion = std::make_unique<Inversion>(single.outline, std::move(*guess));
            if (is_about_as_quick(*inversion, single)) {
                std::shared_ptr<Recipe> recipe = recipe_of(target, std::move(inversion));
                if (std::ranges::none_of(recipe->passes, has_alarm)) return recipe;
            }
            progression_.lower_guess();
        } catch (const Declined&) {
            progression_.lower_guess();
        }
    }
    return nullptr;
}

std::shared_ptr<Recipe> Recipes::recipe_of(const compiler::Target& target,
                                           std::unique_ptr<Inversion> inversion) {
    Recipe recipe{inversion->setting, {}, outlines_};
    for (std::size_t at = 0; at < inversion->sweeps.size(); ++at)
        recipe.passes.push_back(pass_of(target, element_code(*inversion, at, target, reporting_)));
    if (inversion->interior()) recipe.interior = interior_pass(target, *inversion, recipe.passes[0]);
    recipe.inversion = std::move(inversion);
    return std::make_shared<Recipe>(std::move(recipe));
}

/// A processor runs both sides of a branch, so every texel pays for the old values that only the ends keep.
/// Beside a loop that is nothing, and an element with no owner might not end it.
std::optional<Recipe::Pass> Recipes::interior_pass(const compiler::Target& target, Inversion& inversion,
                                                   const Recipe::Pass& whole) {
    const compiler::Plan& plan = whole.code->plan();
    if (!target.software || plan.loops > 0 || plan.is_slow_to_compile()) return std::nullopt;
    compiler::clc::inverted::ElementCode code = element_code(inversion, 0, target, reporting_, true);
    const auto is_replaced = [&](const Input& each) {
        return each.is_array() && inversion.sweeps[0].writes(each.place);
    };
    if (std::ranges::any_of(code.inputs, is_replaced)) return std::nullopt;
    return pass_of(target, std::move(code));
}

Recipe::Pass Recipes::pass_of(const compiler::Target& target, compiler::clc::inverted::ElementCode code) {
    std::vector<std::uint64_t> key = code.key();
    const auto prepare = [&] {
        try {
            return std::pair(key, std::make_shared<detail::Specialisation>(
                                      code.module(code_->library, code_->math(), code_->unit->says_precise),
                                      target, detail::Facts{.is_large = code.is_large}));
        } catch (const Error& error) {
            if (error.code() != Errc::limit_exceeded) throw;
            throw Declined{"it would take too long to compile"};
        }
    };
    const auto& known = remembered(
        compiled_, [&](const auto& each) { return each.first == key; }, prepare);
    return {known.second,    std::move(code.inputs), std::move(code.results),     code.shape,
            code.most_turns, code.reporting,         std::move(code.behind_alarm)};
}

}  // namespace fragpu::clc::inverted
