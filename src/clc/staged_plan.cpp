#include "clc/staged_plan.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "clc/inverted_plan.hpp"
#include "compiler/clc/staged/premises.hpp"
#include "compiler/clc/staged/staging.hpp"
#include "support/remembered.hpp"

namespace fragpu::clc {
namespace {

namespace staged = compiler::clc::staged;

std::size_t first_in_same_array(const std::vector<Bytes>& objects, std::size_t at) {
    if (objects[at].array == nullptr) return at;
    return static_cast<std::size_t>(std::ranges::find(objects, objects[at].array, &Bytes::array) -
                                    objects.begin());
}

}  // namespace

/// The kernel as it is staged for the launches that meet some assumptions.
class StagedPlan::Variant {
public:
    Variant(const Code& code, const Work& work) {
        std::vector<std::size_t> arrays;
        for (std::size_t at = 0; at < work.objects.size(); ++at)
            arrays.push_back(first_in_same_array(work.objects, at));
        staging_ = staged::stage(code.entry, work.arguments, std::move(arrays));
        if (staging_.declined) return;
        Code derived = code;
        derived.entry.code = staging_.code;
        code_ = std::make_shared<const Code>(std::move(derived));
        premises_ = std::make_unique<staged::Premises>(code.entry, staging_.premises);
        plan_ = std::make_unique<InvertedPlan>(code_);
    }

    bool suits(const Work& work) const {
        const staged::Assumptions& assumed = staging_.assumptions;
        for (std::size_t at = 0; at < work.objects.size(); ++at) {
            if (assumed.arrays[at] != first_in_same_array(work.objects, at)) return false;
        }
        return std::ranges::all_of(
            assumed.arguments, [&](const auto& each) { return work.arguments[each.first] == each.second; });
    }

    Offer offer(detail::Device& device, const Work& work) {
        if (staging_.declined) return {staging_.declined};
        const std::vector<std::uint32_t> arguments = premises_->relevant(work.arguments);
        const Proof& proof = remembered(
            proofs_, [&](const Proof& each) { return each.arguments == arguments; },
            [&] {
                return Proof{arguments, premises_->doubt(arguments), effort_of(code_->entry, work.arguments)};
            });
        if (proof.doubt) return {proof.doubt};
        Work derived = work;
        derived.effort = proof.effort;
        return plan_->offer(device, derived);
    }

    std::optional<Declined> run(detail::Device& device, const Work& work) { return plan_->run(device, work); }

private:
    struct Proof {
        std::vector<std::uint32_t> arguments;
        std::optional<Declined> doubt;
        compiler::clc::Effort effort;
    };

    staged::Staging staging_;
    std::shared_ptr<const Code> code_;
    std::unique_ptr<staged::Premises> premises_;
    std::unique_ptr<InvertedPlan> plan_;
    std::vector<Proof> proofs_;
};

StagedPlan::StagedPlan(std::shared_ptr<const Code> code)
    : code_(std::move(code)), obstacle_(staged::obstacle_in(code_->entry)) {}

Offer StagedPlan::offer(detail::Device& device, const Work& work) {
    constexpr std::size_t most_variants = 16;
    if (obstacle_) return {obstacle_};
    const auto suits = [&](const std::shared_ptr<Variant>& each) { return each->suits(work); };
    const auto make = [&] { return std::make_shared<Variant>(*code_, work); };
    return remembered(variants_, suits, make, most_variants)->offer(device, work);
}

std::optional<Declined> StagedPlan::run(detail::Device& device, const Work& work) {
    return variants_.front()->run(device, work);
}

}  // namespace fragpu::clc
