#include "gl/layout.hpp"

#include <bit>

#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

constexpr std::size_t largest_whole_square = 1024;

}  // namespace

Layout layout_for(TexelFormat format, std::size_t texels, std::size_t max_side, std::size_t max_layers) {
    // In a browser a size_t has 32 bits, and must also hold the padding.
    if (texels > SIZE_MAX / 2 / texel_bytes(format))
        fail(Errc::limit_exceeded, "an array of ", std::uint64_t{texels} * texel_bytes(format),
             " bytes is too large for a 32-bit program");
    std::size_t side = 1;
    while (side < max_side && side * side < texels) side *= 2;
    const std::size_t rows = divide_up(texels, side);
    if (rows <= side) {
        // Over a quarter of the rows are in use. Few distinct heights let the pool reuse textures.
        const std::size_t step = side <= largest_whole_square ? side : side / 64;
        return {format, side, std::max(round_up(rows, step), step), 1};
    }
    const std::size_t height = std::min(side, std::bit_ceil(divide_up(rows, 32)));
    const std::size_t layers = divide_up(rows, height);
    if (layers > max_layers) {
        fail(Errc::limit_exceeded, "an array of ", texels * texel_bytes(format), " bytes needs ", layers,
             " texture layers of ", side, " x ", side, " texels; the driver allows ", max_layers);
    }
    return {format, side, height, layers};
}

}  // namespace fragpu::gl
