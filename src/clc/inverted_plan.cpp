#include "clc/inverted_plan.hpp"

#include <algorithm>
#include <utility>

#include "clc/inverted/sweeper.hpp"
#include "clc/rates.hpp"
#include "support/rounding.hpp"

namespace fragpu::clc {
namespace {

using compiler::clc::inverted::Sweep;

double runs_of_sweep(const Sweep& sweep) {
    auto runs = static_cast<double>(divide_up(sweep.clusters[0]->width, sweep.unit_bytes));
    for (const auto& digit : sweep.lattice().digits) runs *= static_cast<double>(digit.count());
    return runs;
}

double time_of_sweep(const Rates& rates, const inverted::Recipe& recipe, std::size_t at, const Work& work) {
    const Sweep& sweep = recipe.inversion->sweeps[at];
    // An element runs one turn of a lone loop, and neighbouring elements share their fetches: those of a
    // texel, or in long loops those of a tile.
    const double runs = runs_of_sweep(sweep);
    compiler::clc::Effort effort;
    effort.add(work.effort, sweep.lone_loops.empty() ? 1 : std::min(work.items() / runs, 1.0));
    effort.accesses /= std::clamp(effort.accesses / 16, 3.0, 12.0);
    double time = rates.time_of(runs, effort);
    // The item's loops may all be for other sweeps.
    if (const compiler::Plan& plan = recipe.passes[at].code->plan();
        plan.loops == 0 && recipe.passes.size() > 1)
        time = std::min(time, rates.time_of(runs, {.operations = static_cast<double>(plan.cost)}));
    for (const auto* cluster : sweep.clusters) {
        const double copying = static_cast<double>(sweep.elements) * rates.access / 2;
        time += recipe.inversion->is_whole(cluster->array) ? copying : 2 * copying + rates.dispatch;
    }
    return time;
}

}  // namespace

InvertedPlan::InvertedPlan(std::shared_ptr<const Code> code, bool is_derived)
    : code_(std::move(code)), is_derived_(is_derived), serving_(std::make_shared<inverted::Serving>()) {}

/// Only its outlines are the same for all launches.
bool InvertedPlan::prepare(detail::Device& /*device*/) {
    if (!recipes_) recipes_ = std::make_shared<inverted::Recipes>(code_, is_derived_);
    return false;
}

Offer InvertedPlan::offer(detail::Device& device, const Work& work) {
    prepare(device);
    recipes_->find(device.libraries().target(), work, *serving_);
    const inverted::Recipe& recipe = *serving_->recipe;
    if (recipe.declined) return {recipe.declined};

    Offer offer;
    const Rates& rates = rates_of(device, device.driver().capabilities.info.engine);
    for (std::size_t at = 0; at < recipe.passes.size(); ++at) {
        offer.run += time_of_sweep(rates, recipe, at, work);
        offer.setup += recipe.passes[at].code->latest() != nullptr ? 0 : rates.shader;
    }
    offered_ = offer.run;

    // A kernel whose launches keep needing new recipes pays for them at each. Derived code has many at once,
    // and then keeps them.
    constexpr double making_a_recipe = 600;
    constexpr double usual_share = 0.35;
    if (!is_derived_ && recipes_->share_of_new() > usual_share) offer.run += making_a_recipe;
    return offer;
}

std::optional<Declined> InvertedPlan::run(detail::Device& device, const Work& work) {
    // On a processor, large tiles take longer to choose and to compile than most small kernels ever run.
    spent_ += offered_;
    serving_->is_frugal = device.driver().capabilities.info.software && work.effort.operations > 0 &&
                          spent_ < rates_of(device, Engine::fragment).shader;
    return inverted::sweep(device, code_, *serving_, work);
}

double InvertedPlan::runs() const {
    double runs = 0;
    for (const Sweep& sweep : serving_->recipe->inversion->sweeps) runs += runs_of_sweep(sweep);
    return runs;
}

}  // namespace fragpu::clc
