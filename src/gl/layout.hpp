// The geometry of an array's texture. No GL here.
#pragma once

#include <algorithm>
#include <cstddef>

#include "support/texel.hpp"

namespace fragpu::gl {

/// Texels fill rows, and rows fill layers. The width is a power of two, and so is a layered height.
struct Layout {
    TexelFormat format = TexelFormat::rgba32f;
    std::size_t width = 1;
    std::size_t height = 1;
    std::size_t layers = 1;

    bool layered() const { return layers > 1; }
    std::size_t layer_texels() const { return width * height; }
    std::size_t bytes() const { return layer_texels() * layers * texel_bytes(format); }

    bool operator==(const Layout&) const = default;
};

/// The smallest power-of-two square that holds `texels`. Past a side of 1,024 unused rows are left
/// off, and past `max_side` the rows continue in layers; either way at most a sixteenth is padding.
/// Throws Errc::limit_exceeded if `max_layers` are too few.
Layout layout_for(TexelFormat format, std::size_t texels, std::size_t max_side, std::size_t max_layers);

/// A rectangle of one layer whose texels are consecutive.
struct Block {
    int x, y, layer, width, height;
    std::size_t first;  ///< The index of its first texel.

    std::size_t texels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
};

/// Covers the texels from `first` up to `end` with blocks of at most `max_rows` rows, in order.
template <class Visit>
void for_each_block(const Layout& layout, std::size_t first, std::size_t end, std::size_t max_rows,
                    Visit visit) {
    while (first < end) {
        const std::size_t x = first % layout.width;
        const std::size_t y = first / layout.width % layout.height;
        const std::size_t width = std::min(layout.width - x, end - first);
        const std::size_t height =
            width < layout.width ? 1 : std::min({(end - first) / width, layout.height - y, max_rows});
        visit(Block{static_cast<int>(x), static_cast<int>(y), static_cast<int>(first / layout.layer_texels()),
                    static_cast<int>(width), static_cast<int>(height), first});
        first += width * height;
    }
}

/// The end of the row in which `texels` end: padding may be drawn over, and whole rows take fewer blocks.
inline std::size_t whole_rows(const Layout& layout, std::size_t texels) {
    return round_up(texels, layout.width);
}

}  // namespace fragpu::gl
