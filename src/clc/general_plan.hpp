#pragma once

#include <memory>

#include "clc/plan.hpp"

namespace fragpu::clc {

/// Runs any kernel.
class GeneralPlan {
public:
    explicit GeneralPlan(std::shared_ptr<const Code> code);

    /// Whoever calls this has a Device::Call.
    void run(detail::Device& device, const Work& work);

private:
    std::shared_ptr<const Code> code_;
};

}  // namespace fragpu::clc
