#pragma once

#include <memory>
#include <optional>

#include "clc/plan.hpp"

namespace fragpu::clc {

namespace inverted {
class Recipes;
struct Serving;
}  // namespace inverted

/// Runs a kernel whose stores are at affine indices, as a fragment for each texel that it stores.
class InvertedPlan final : public Plan {
public:
    /// If the code `is_derived`, its items are not the user's. A launch with a fault is then declined, so
    /// that another plan names the item.
    explicit InvertedPlan(std::shared_ptr<const Code> code, bool is_derived = false);

    bool prepare(detail::Device& device) override;
    Offer offer(detail::Device& device, const Work& work) override;
    std::optional<Declined> run(detail::Device& device, const Work& work) override;

    /// For the last offer, which was not declined: how many runs of an item its elements make in all.
    double runs() const;

private:
    std::shared_ptr<const Code> code_;
    bool is_derived_;
    std::shared_ptr<inverted::Recipes> recipes_;
    std::shared_ptr<inverted::Serving> serving_;  // Of the last offer.
    double offered_ = 0;                          // In microseconds, by that offer,
    double spent_ = 0;                            // and by those of all its runs.
};

}  // namespace fragpu::clc
