// How a result is shared out among fragments or invocations.
#pragma once

#include <bit>
#include <cstddef>

#include "support/rounding.hpp"

namespace fragpu::compiler {

/// Neighbouring elements that one fragment or invocation computes. Its lanes are numbered row by row.
struct Tile {
    int rows = 0, columns = 0;

    int elements() const { return rows * columns; }
    bool operator==(const Tile&) const = default;
};

/// The tiles that suit a run's size and its device.
struct Room {
    int elements = 0;      ///< With more in a tile, there would be too few tiles to keep the device busy.
    int parts = 0;         ///< The texels that a tile can have. With 0, it must be one of the result's own.
    bool is_tall = false;  ///< There are rows enough for a tile to have several.
    bool is_wide = false;  ///< Rows are long enough for it to have several texels of each.

    bool operator==(const Room&) const = default;
};

/// A result as planes of rows. Tiles cover each plane row by row, and may reach past its edges.
struct Grid {
    std::size_t planes = 1, rows = 1, columns = 0;
    bool is_padded = false;  ///< The tiles across it are a power of two.

    std::size_t across(Tile tile) const {
        const std::size_t needed = divide_up(columns, static_cast<std::size_t>(tile.columns));
        return is_padded ? std::bit_ceil(needed) : needed;
    }
    std::size_t down(Tile tile) const { return divide_up(rows, static_cast<std::size_t>(tile.rows)); }
    std::size_t tiles(Tile tile) const { return planes * down(tile) * across(tile); }
};

}  // namespace fragpu::compiler
