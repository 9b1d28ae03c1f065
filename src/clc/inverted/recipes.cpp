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
    return {layout.format, static_cast<std::int64_t>(data.bytes()), bytes(layout.width),
            bytes(layout.layer_texels())};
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
            if (outline.steering.contains(argument))
                steers_[static_cast<std::size_t>(argument->number)] = true;
        }
    }
}

std::shared_ptr<Recipe> Recipes::find(const compiler::Target& target, const Work& work,
                                      std::vector<detail::ArrayState*>& arrays) {
    if (!outlines_) return recipes_.front();
    const Setting setting = setting_of(work, arrays);
    return remembered(
        recipes_, [&](const auto& each) { return each->setting == setting; },
        [&] { return make(target, setting); });
}

Setting Recipes::setting_of(const Work& work, std::vector<detail::ArrayState*>& arrays) const {
    Setting setting{work.global, work.local, work.offset, {}, {}, work.arguments};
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
            Recipe recipe{setting, {}, outlines_, std::make_unique<Inversion>(outline, setting)};
            for (std::size_t at = 0; at < recipe.inversion->sweeps.size(); ++at)
                recipe.passes.push_back(pass_of(target, element_code(*recipe.inversion, at, target, reporting_)));
            return std::make_shared<Recipe>(std::move(recipe));
        } catch (const Declined& declined) {
            first = first.value_or(declined);
        }
    }
    return std::make_shared<Recipe>(Recipe{setting, first});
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
