// A shader that computes a tile of elements writes each texel of the tile to a layer of its own, in a texture
// that has a place for each tile. A second shader then copies the elements to where they are in the result.
#pragma once

#include <cstddef>
#include <span>

#include "compiler/variant.hpp"
#include "core/dispatch.hpp"

namespace fragpu::detail {

class Device;

/// The tiles that suit a result with that grid, if each output can have so many targets.
compiler::Room room_for(Device& device, const compiler::Variant& variant, const compiler::Grid& grid,
                        std::size_t targets);

/// The range of a shader with such tiles. Allocates and compiles all that it takes to fill the targets.
EachTile each_tile(Device& device, Engine engine, const compiler::Grid& grid, compiler::Tile tile,
                   std::span<const ArrayData> targets);

}  // namespace fragpu::detail
