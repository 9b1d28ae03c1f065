#pragma once

#include <memory>
#include <optional>
#include <span>

#include "clc/inverted/recipes.hpp"

namespace fragpu::clc::inverted {

/// Runs a recipe that is not declined, on the arrays that its setting's stand for. If the device cannot, this
/// says why, and no array has changed. A recipe whose shader the driver refuses becomes declined.
std::optional<Declined> sweep(detail::Device& device, const std::shared_ptr<const Code>& code,
                              const std::shared_ptr<Recipe>& recipe, const Work& work,
                              std::span<detail::ArrayState* const> arrays);

}  // namespace fragpu::clc::inverted
