#include "clc/chooser.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <utility>

#include "clc/direct_plan.hpp"
#include "clc/general_plan.hpp"
#include "clc/groups_plan.hpp"
#include "clc/inverted_plan.hpp"
#include "clc/phases_plan.hpp"
#include "clc/rates.hpp"
#include "clc/staged_plan.hpp"
#include "support/environment.hpp"
#include "support/fail.hpp"

namespace fragpu::clc {

Chooser::Chooser(std::shared_ptr<const Code> code) : code_(std::move(code)) {
    // Those that tend to be quicker come first, since a low offer saves asking the rest.
    candidates_.push_back({"inverted", std::make_unique<InvertedPlan>(code_)});
    candidates_.push_back({"staged", std::make_unique<StagedPlan>(code_)});
    candidates_.push_back({"direct", std::make_unique<DirectPlan>(code_), Home::storage});
    candidates_.push_back({"phases", std::make_unique<PhasesPlan>(code_)});
    candidates_.push_back({"groups", std::make_unique<GroupsPlan>(code_)});
    candidates_.push_back({"general", std::make_unique<GeneralPlan>(code_)});
}

void Chooser::prepare(detail::Device& device) {
    if (environment("FRAGPU_PLAN").value_or("automatic") != "automatic") return;
    for (Candidate& each : candidates_) each.is_set_up = each.plan->prepare(device);
}

void Chooser::run(detail::Device& device, Work& work) {
    ++launches_;
    const std::string forced = environment("FRAGPU_PLAN").value_or("automatic");
    if (forced != "automatic") return run_forced(device, work, forced);
    bool are_offers_fresh = std::exchange(was_forced_, false) || is_review_due(device, work);
    if (are_offers_fresh) review(device, work);
    // The general plan never declines.
    for (std::size_t at = are_offers_fresh ? cheapest() : chosen_; !try_run(device, work, at);
         at = cheapest()) {
        for (Candidate& each : candidates_) {
            if (&each != &candidates_[at] && !(are_offers_fresh && each.offer))
                each.offer = offer_of(each, device, work);
        }
        are_offers_fresh = true;
    }
}

/// Moving the arrays is part of the setup, unless other work keeps moving them back.
Offer Chooser::offer_of(Candidate& candidate, detail::Device& device, const Work& work) {
    Offer offer = candidate.plan->offer(device, work);
    (candidate.keeps_moving ? offer.run : offer.setup) += moving_time(work.objects, candidate.home);
    offer.run += candidate.return_time;
    return offer;
}

void Chooser::run_forced(detail::Device& device, Work& work, std::string_view name) {
    const auto named = std::ranges::find(candidates_, name, &Candidate::name);
    if (named == candidates_.end()) {
        std::string names = "automatic";
        for (const Candidate& each : candidates_) append(names, ", ", each.name);
        fail(Errc::bad_argument, "FRAGPU_PLAN is '", name, "'; it must be one of ", names);
    }
    was_forced_ = true;
    named->offer = named->plan->offer(device, work);
    if (named->offer->declined ||
        !try_run(device, work, static_cast<std::size_t>(named - candidates_.begin()))) {
        fail(Errc::unsupported, "the ", name, " plan cannot run this launch of '", code_->kernel.name,
             "': ", why_not(*named));
    }
}

bool Chooser::is_review_due(detail::Device& device, Work& work) {
    constexpr double microseconds_between_reviews = 5000;
    const bool is_like_before = work.items() <= 2 * items_ && items_ <= 2 * work.items();
    if (!has_run_ || !is_like_before || std::has_single_bit(launches_)) return true;
    work.effort = effort_;
    const Offer offer = candidates_[chosen_].plan->offer(device, work);
    microseconds_ += offer.run + offer.setup;
    return offer.declined || microseconds_ > microseconds_between_reviews;
}

void Chooser::review(detail::Device& device, Work& work) {
    work.effort = effort_ = effort_of(code_->entry, work.arguments);
    items_ = work.items();
    microseconds_ = 0;
    double lowest = HUGE_VAL;
    const auto ask = [&](Candidate& each) {
        each.offer = offer_of(each, device, work);
        lowest = std::min(lowest, price_of(each));
    };
    for (Candidate& each : candidates_) {
        each.offer.reset();
        if (each.is_set_up) ask(each);
    }
    const double least_setup = rates_of(device, Engine::fragment).shader / static_cast<double>(launches_);
    for (Candidate& each : candidates_) {
        if (!each.offer && lowest > least_setup) ask(each);
    }
}

bool Chooser::try_run(detail::Device& device, const Work& work, std::size_t at) {
    Candidate& candidate = candidates_[at];
    const bool is_news = !std::exchange(has_run_, true) || chosen_ != at;
    chosen_ = at;
    if (!is_news) candidate.keeps_moving = moving_time(work.objects, candidate.home) > 0;
    for (const Bytes& object : work.objects) {
        if (object.array != nullptr && candidate.home == Home::texture)
            Mirror(*object.array).bring_to_texture();
    }
    if (const std::optional<Declined> declined = candidate.plan->run(device, work)) {
        candidate.offer = Offer{declined};
        return false;
    }
    candidate.is_set_up = true;
    if (is_news && environment("FRAGPU_EXPLAIN").value_or("0") != "0")
        std::fputs(concat("fragpu: ", explanation()).c_str(), stderr);
    return true;
}

std::size_t Chooser::cheapest() const {
    const auto is_cheaper = [this](const Candidate& a, const Candidate& b) {
        return price_of(a) < price_of(b);
    };
    return static_cast<std::size_t>(std::min_element(candidates_.begin(), candidates_.end(), is_cheaper) -
                                    candidates_.begin());
}

double Chooser::price_of(const Candidate& candidate) const {
    if (!candidate.offer || candidate.offer->declined) return HUGE_VAL;
    return candidate.offer->run + candidate.offer->setup / static_cast<double>(launches_);
}

std::string Chooser::explanation() const {
    if (!has_run_) return concat('\'', code_->kernel.name, "' has not run\n");
    std::string text = concat('\'', code_->kernel.name, "' runs on the ", plan(), " plan");
    if (was_forced_) return text + ", as FRAGPU_PLAN asks\n";
    text += '\n';
    for (const Candidate& each : candidates_) {
        if (each.name != plan()) append(text, "  not ", each.name, ": ", why_not(each), '\n');
    }
    return text;
}

std::string Chooser::why_not(const Candidate& candidate) const {
    if (!candidate.offer) return "the kernel has not run for long enough to pay for another shader";
    if (const std::optional<Declined>& declined = candidate.offer->declined) {
        if (declined->place == 0) return std::string(declined->reason);
        return concat(declined->reason, " (line ", code_->unit->source.line_number(declined->place), ')');
    }
    const double times = candidate.offer->run / candidates_[chosen_].offer->run;
    if (times < 1)
        return "it may be quicker, but the kernel has not run for long enough to pay for compiling it";
    if (times < 2) return "it would be no quicker";
    return concat("it would take about ", std::llround(times), " times as long");
}

}  // namespace fragpu::clc
