#include "clc/inverted_plan.hpp"

#include <algorithm>
#include <utility>

#include "clc/inverted/sweeper.hpp"
#include "clc/rates.hpp"
#include "support/rounding.hpp"

namespace fragpu::clc {

InvertedPlan::InvertedPlan(std::shared_ptr<const Code> code, bool is_derived)
    : code_(std::move(code)), is_derived_(is_derived) {}

Offer InvertedPlan::offer(detail::Device& device, const Work& work) {
    if (!recipes_) recipes_ = std::make_shared<inverted::Recipes>(code_, is_derived_);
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

double InvertedPlan::runs() const {
    double runs = 0;
    for (const compiler::clc::inverted::Sweep& sweep : recipe_->inversion->sweeps) {
        auto own = static_cast<double>(divide_up(sweep.clusters[0]->width, sweep.unit_bytes));
        for (const auto& digit : sweep.lattice().digits) own *= static_cast<double>(digit.count());
        runs += own;
    }
    return runs;
}

}  // namespace fragpu::clc
