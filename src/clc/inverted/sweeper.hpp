#pragma once

#include <memory>
#include <optional>

#include "clc/inverted/recipes.hpp"

namespace fragpu::clc::inverted {

/// Runs a recipe that is not declined. If the device cannot, this says why, and no array has changed. A
/// recipe whose shader the driver refuses becomes declined.
std::optional<Declined> sweep(detail::Device& device, const std::shared_ptr<const Code>& code,
                              const Serving& serving, const Work& work);

}  // namespace fragpu::clc::inverted
