#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "clc/plan.hpp"

namespace fragpu::clc {

/// Runs a kernel whose local memory only caches global values, or cheap functions of them. Each read of it
/// works out again what was stored there, so the barriers go, and the inverted plan takes the rest.
/// If an item has a block of results, with or without local memory, each gets an item of its own.
class StagedPlan final : public Plan {
public:
    explicit StagedPlan(std::shared_ptr<const Code> code);

    Offer offer(detail::Device& device, const Work& work) override;
    std::optional<Declined> run(detail::Device& device, const Work& work) override;

private:
    class Rendering;
    class Variant;

    std::shared_ptr<const Code> code_;
    std::optional<Declined> obstacle_;
    std::vector<std::shared_ptr<Variant>> variants_;  // That of the last offer is first.
};

}  // namespace fragpu::clc
