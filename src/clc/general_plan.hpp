#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "clc/plan.hpp"

namespace fragpu::clc {

namespace general {
class Arrays;
class Shaders;
}  // namespace general

/// Runs any kernel: a fragment runs a work-item until it has to stop, and the host carries out its stores.
/// compiler/clc/general/protocol.hpp says how.
class GeneralPlan final : public Plan {
public:
    explicit GeneralPlan(std::shared_ptr<const Code> code);

    /// It never declines.
    Offer offer(detail::Device& device, const Work& work) override;

    /// Waits for the kernel, and throws its fault. The arrays then have their old values, or if the kernel
    /// had changed more than 32 MiB of them, they may have failed.
    std::optional<Declined> run(detail::Device& device, const Work& work) override;

private:
    std::shared_ptr<general::Shaders> shaders_for(detail::Device& device, const general::Arrays& arrays,
                                                  const Work& work);

    std::shared_ptr<const Code> code_;
    std::vector<std::shared_ptr<general::Shaders>> variants_;  // The oldest first.
};

}  // namespace fragpu::clc
