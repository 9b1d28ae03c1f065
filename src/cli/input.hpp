// The file behind an array argument.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "cli/types.hpp"

namespace fragpu::cli {

struct Input {
    HostArray array{};
    std::optional<ElementType> element{};  ///< Where the array's own type may not say it.
    std::size_t picture_depth = 0;         ///< The bits in a sample, or 0 if the file is no picture.
    bool is_opaque_picture = false;
};

/// Reads a .npy file, a PNG or a JPEG, told apart by their content. Errors name the file.
///
/// A picture's values run from 0 to 1. Without `type` it is float if it is opaque grey, else vec4.
/// A scalar type takes the luma of a colour, and must hold it (see fits()).
Input load_input(const std::string& path, std::optional<ElementType> type);

/// Whether the name ends as a picture's does, in any format.
bool is_named_as_picture(const std::string& path);

}  // namespace fragpu::cli
