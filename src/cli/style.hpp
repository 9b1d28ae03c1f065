// How a result is to be shown as a picture.
#pragma once

#include <cstddef>
#include <optional>

#include "cli/colour_map.hpp"
#include "cli/run.hpp"

namespace fragpu::cli {

/// The values at the two ends of a colour map or of a channel. `low` may be the greater.
struct ValueRange {
    double low = 0;
    double high = 1;
};

/// What the flags ask for. The rest follows from the result and its input.
struct Style {
    std::optional<ColourMap> map{};
    std::optional<ValueRange> range{};
    bool fit_range = false;  ///< `--range auto`.
    std::optional<std::size_t> depth{};
    int quality = 95;       ///< Of a JPEG.
    bool has_alpha = true;  ///< The file can hold transparency.
};

/// Throws for a malformed --colour-map, --range, --depth or --quality.
Style parse_style(const RunOptions& options);

}  // namespace fragpu::cli
