#pragma once

#include <memory>

#include "clc/plan.hpp"

namespace fragpu::clc {

/// Runs a kernel whose stores are at affine indices, as a fragment for each texel that it stores.
class InvertedPlan {
public:
    explicit InvertedPlan(std::shared_ptr<const Code> code);

    /// Returns false, with nothing changed, if this plan cannot take the work. Whoever calls this has a
    /// Device::Call.
    bool try_run(detail::Device& device, const Work& work);

private:
    std::shared_ptr<const Code> code_;
};

}  // namespace fragpu::clc
