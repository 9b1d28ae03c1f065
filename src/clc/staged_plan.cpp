#include "clc/staged_plan.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "clc/inverted_plan.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/clc/staged/premises.hpp"
#include "compiler/clc/staged/splitting.hpp"
#include "compiler/clc/staged/staging.hpp"
#include "support/remembered.hpp"

namespace fragpu::clc {
namespace {

namespace ir = compiler::ir;
namespace staged = compiler::clc::staged;

std::size_t first_in_same_array(const std::vector<Bytes>& objects, std::size_t at) {
    if (objects[at].array == nullptr) return at;
    return static_cast<std::size_t>(std::ranges::find(objects, objects[at].array, &Bytes::array) -
                                    objects.begin());
}

}  // namespace

/// Other code for a kernel, which the inverted plan runs in the launches that meet its premises.
class StagedPlan::Rendering {
public:
    Rendering(const Code& original, ir::Function code, staged::Premises premises, bool is_derived)
        : code_(with(original, std::move(code))), premises_(std::move(premises)), plan_(code_, is_derived) {}

    /// It comes before each offer.
    const std::optional<Declined>& doubt(const Work& work) {
        const std::vector<std::uint32_t> arguments = premises_.relevant(work.arguments);
        const auto prove = [&] { return Proof{arguments, premises_.doubt(arguments)}; };
        return remembered(
                   proofs_, [&](const Proof& each) { return each.arguments == arguments; }, prove)
            .doubt;
    }

    Offer offer(detail::Device& device, Work work) {
        std::optional<compiler::clc::Effort>& effort = proofs_.front().effort;
        work.effort = effort ? *effort : effort.emplace(effort_of(code_->entry, work.arguments));
        work_ = std::move(work);
        return plan_.offer(device, work_);
    }

    std::optional<Declined> run(detail::Device& device) { return plan_.run(device, work_); }

private:
    struct Proof {
        std::vector<std::uint32_t> arguments;
        std::optional<Declined> doubt;
        std::optional<compiler::clc::Effort> effort{};
    };

    static std::shared_ptr<const Code> with(Code original, ir::Function code) {
        original.entry.code = std::move(code);
        return std::make_shared<const Code>(std::move(original));
    }

    std::shared_ptr<const Code> code_;
    staged::Premises premises_;
    InvertedPlan plan_;
    std::vector<Proof> proofs_;
    Work work_;  // Of the last offer.
};

/// The kernel as it is staged for the launches that meet some assumptions.
class StagedPlan::Variant {
public:
    Variant(const Code& code, const Work& work) : needless_(staged::why_nothing_is_staged(code.entry)) {
        using Accesses = staged::Premises::Accesses;
        std::vector<std::size_t> arrays;
        for (std::size_t at = 0; at < work.objects.size(); ++at)
            arrays.push_back(first_in_same_array(work.objects, at));
        staging_ = staged::stage(code.entry, work.arguments, std::move(arrays));
        if (staging_.declined) return;
        whole_.emplace(code, staging_.code,
                       staged::Premises(code.entry, staging_.premises, Accesses::volatile_loads), false);
        if (std::optional<staged::Splitting> splitting =
                split_by_result(staging_.code, staging_.assumptions)) {
            split_.emplace(code, std::move(splitting->code),
                           staged::Premises(code.entry, staging_.code, Accesses::all), true);
            items_of_a_group_ = splitting->items_of_a_group;
        }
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
        if (!whole_) return {needless_ ? needless_ : staging_.declined};
        if (const std::optional<Declined>& doubt = whole_->doubt(work)) return {doubt};
        if (std::optional<Work> by_result = split(work); by_result && split_ && !split_->doubt(work)) {
            offered_ = &*split_;
            if (const Offer offer = split_->offer(device, std::move(*by_result)); !offer.declined)
                return offer;
        }
        if (needless_) return {needless_};
        offered_ = &*whole_;
        return whole_->offer(device, work);
    }

    std::optional<Declined> run(detail::Device& device) { return offered_->run(device); }

private:
    /// With an item for each result, if there is such code, and those are not too many.
    std::optional<Work> split(const Work& work) const {
        if (!split_) return std::nullopt;
        Work by_result = work;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t groups = work.global[axis] / work.local[axis];
            if (groups > compiler::clc::limits::work_items / items_of_a_group_[axis]) return std::nullopt;
            by_result.global[axis] = groups * items_of_a_group_[axis];
        }
        by_result.local = {1, 1, 1};
        by_result.offset = {};
        return by_result;
    }

    std::optional<Declined> needless_;  // Why the whole is no better than the kernel itself.
    staged::Staging staging_;
    std::optional<Rendering> whole_, split_;
    Sizes items_of_a_group_{};
    Rendering* offered_ = nullptr;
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

std::optional<Declined> StagedPlan::run(detail::Device& device, const Work& /*work*/) {
    return variants_.front()->run(device);
}

}  // namespace fragpu::clc
