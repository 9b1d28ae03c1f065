#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "clc/plan.hpp"

namespace fragpu::clc {

namespace inverted {
class Recipes;
struct Recipe;
}  // namespace inverted

/// Runs a kernel whose stores are at affine indices, as a fragment for each texel that it stores.
class InvertedPlan final : public Plan {
public:
    explicit InvertedPlan(std::shared_ptr<const Code> code);

    Offer offer(detail::Device& device, const Work& work) override;
    std::optional<Declined> run(detail::Device& device, const Work& work) override;

private:
    std::shared_ptr<const Code> code_;
    std::shared_ptr<inverted::Recipes> recipes_;

    // Of the last offer.
    std::shared_ptr<inverted::Recipe> recipe_;
    std::vector<detail::ArrayState*> arrays_;
};

}  // namespace fragpu::clc
