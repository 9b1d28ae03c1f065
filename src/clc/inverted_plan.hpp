#pragma once

#include <memory>
#include <string>

#include "clc/plan.hpp"
#include "compiler/clc/inverted/declined.hpp"

namespace fragpu::clc {

namespace inverted {
class Recipes;
}

/// Runs a kernel whose stores are at affine indices, as a fragment for each texel that it stores.
class InvertedPlan {
public:
    explicit InvertedPlan(std::shared_ptr<const Code> code);

    /// Returns false, with nothing changed, if this plan cannot take the work. Whoever calls this has a
    /// Device::Call.
    bool try_run(detail::Device& device, const Work& work);

    /// Why it last returned false, as a clause such as "it has a barrier (line 7)".
    std::string why_declined() const;

private:
    std::shared_ptr<const Code> code_;
    std::shared_ptr<inverted::Recipes> recipes_;
    compiler::clc::inverted::Declined declined_{};
};

}  // namespace fragpu::clc
