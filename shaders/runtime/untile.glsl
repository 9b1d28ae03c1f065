// Copies elements from tiles to their places in the result; see src/core/tiles.hpp.
// `grid` is (the elements in a row, the rows in a plane, the tiles across a plane, the tiles down one).

// A texel of a row, if each row started a new one. Rows are counted through all the planes.
Texel texel_of_row(uint row, uint texel) {
#if has_planes
    uint plane = row / uint(grid.y);
    row += plane * uint(grid.w * tile_rows - grid.y);
#endif
    int tile = int(row / uint(tile_rows) * uint(grid.z) + texel / uint(tile_texels));
    ivec2 at = ivec2(tile & ((1 << tiles_layout.z) - 1), tile >> tiles_layout.z);
#if tile_rows * tile_texels > 1
    return texelFetch(tiles, ivec3(at, row % uint(tile_rows) * uint(tile_texels) + texel % uint(tile_texels)),
                      0);
#else
    return texelFetch(tiles, at, 0);
#endif
}

// The four channels that start so many into `low`, and go on in `high`.
Texel shifted(Texel low, Texel high, uint channels) {
    Texel by_two = Texel(low.zw, high.xy);
    Texel even = (channels & 2u) == 0u ? low : by_two;
    Texel after = (channels & 2u) == 0u ? high : high.zwzw;
    Texel odd = Texel(even.yzw, after.x);
    return (channels & 1u) == 0u ? even : odd;
}

// Padding copies the last texel, so that every fetch is inside the tiles.
Texel untiled() {
    uint first = uint(min(fragpu_texel_index(), fragpu_layout.y) * lanes);
    uint row = first / uint(grid.x), column = first - row * uint(grid.x);
    Texel own = texel_of_row(row, column / uint(lanes));
#if whole_rows
    return own;
#else
    const uint width = uint(4 / lanes);
    uint left = uint(grid.x) - column;
    uint end = min(column + uint(lanes), uint(grid.x)) - 1u;
    own = shifted(own, texel_of_row(row, end / uint(lanes)), column % uint(lanes) * width);

    uint next_row = first + left < uint(fragpu_layout.x) ? row + 1u : row;
    Texel next = texel_of_row(next_row, 0u);
    uint kept = min(left * width, 4u);
    next = shifted(next, next, 4u - kept);
    return Texel(own.x, kept > 1u ? own.y : next.y, kept > 2u ? own.z : next.z, kept > 3u ? own.w : next.w);
#endif
}

#if is_compute
void fragpu_main() {
    if (fragpu_exists(fragpu_texel_index() * lanes)) imageStore(result, fragpu_position(), untiled());
}
#else
void main() { result = untiled(); }
#endif
