#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "clc/phases/script.hpp"
#include "clc/plan.hpp"

namespace fragpu::clc {

/// Runs a kernel with barriers as a launch on the inverted plan for each stretch between them, over all its
/// groups at once. Local memory is in scratch arrays.
class PhasesPlan final : public Plan {
public:
    explicit PhasesPlan(std::shared_ptr<const Code> code);

    Offer offer(detail::Device& device, const Work& work) override;
    std::optional<Declined> run(detail::Device& device, const Work& work) override;

private:
    phases::Script& script_for(detail::Device& device, const Work& work);

    std::shared_ptr<const Code> code_;
    std::optional<Declined> never_;  // Why it can take no launch.
    std::optional<phases::Author> author_;
    std::vector<phases::Script> scripts_;  // The latest first.
    std::size_t misses_ = 0;               // Offers that found none, since one was last run again.
};

}  // namespace fragpu::clc
