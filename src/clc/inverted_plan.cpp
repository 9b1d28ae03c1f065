#include "clc/inverted_plan.hpp"

#include <algorithm>
#include <utility>

#include "clc/inverted/sweeper.hpp"
#include "clc/rates.hpp"

namespace fragpu::clc {

InvertedPlan::InvertedPlan(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

Offer InvertedPlan::offer(detail::Device& device, const Work& work) {
    if (!recipes_) recipes_ = std::make_shared<inverted::Recipes>(code_);
    arrays_.clear();
    recipe_ = recipes_->find(device.libraries().target(), work, arrays_);
    if (recipe_->declined) return {recipe_->declined};

    // Neighbouring elements share their fetches.
    compiler::clc::Effort effort = work.effort;
    effort.accesses /= 3;
    const Rates& rates = rates_of(device, device.driver().capabilities.info.engine);
    const bool is_compiled = std::ranges::all_of(
        recipe_->passes, [](const inverted::Recipe::Pass& pass) { return pass.code->latest() != nullptr; });
    return {.run = static_cast<double>(recipe_->passes.size()) * rates.time_of(work.items(), effort),
            .setup = is_compiled ? 0 : rates.shader};
}

std::optional<Declined> InvertedPlan::run(detail::Device& device, const Work& work) {
    return inverted::sweep(device, code_, recipe_, work, arrays_);
}

}  // namespace fragpu::clc
