// From a result's numbers to pixels.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/host_array.hpp"
#include "cli/picture.hpp"
#include "cli/style.hpp"

namespace fragpu::cli {

struct Painting {
    Picture picture;
    std::vector<std::string> warnings{};  ///< About what the picture cannot show.
};

/// `result` has rows and columns, not empty, and for vectors a last axis of their components.
/// `source_depth` is that of the picture that the result takes after, or 0 if there is none.
Painting paint(const HostArray& result, const Style& style, std::size_t source_depth);

}  // namespace fragpu::cli
