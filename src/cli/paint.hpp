// From a result's numbers to pixels.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/style.hpp"
#include "cli/types.hpp"
#include "formats/picture.hpp"

namespace fragpu::cli {

struct Painting {
    formats::Picture picture;
    std::vector<std::string> warnings{};  ///< About what the picture cannot show.
};

/// The picture that a result takes after.
struct Original {
    std::size_t depth = 0;  ///< 0 if there is none.
    bool stays_opaque =
        false;              ///< Nothing gave the result an alpha, so what arithmetic made of it is ignored.
    bool is_stack = false;  ///< Its first axis is pages.
    bool is_in_bytes = false;  ///< Its grey was read as 0 to 255.
};

/// `result` is not empty, and has rows, columns and 1 to 4 components. Integer colours are divided by 255.
Painting paint(const HostArray& result, const Style& style, const Original& original);

}  // namespace fragpu::cli
