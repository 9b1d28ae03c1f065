#pragma once

#include <string>

#include "cli/paint.hpp"
#include "cli/types.hpp"

namespace fragpu::cli {

/// What is known of a result before the work starts.
struct ResultForm {
    std::string name{};     ///< The kernel's own for it, if it has one.
    std::string heading{};  ///< Where it is printed among others.
    ElementType type = ElementType::float32;
    Extents extents{};        ///< Without the axis of a vector's components.
    std::string shaped_by{};  ///< What a user writes before other extents, such as "--shape ".
    Original original{};
};

}  // namespace fragpu::cli
