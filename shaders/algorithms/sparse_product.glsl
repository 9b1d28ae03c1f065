// A sparse matrix times `x`, which has `width` columns. See src/algorithms/sparse.cpp for its bands.

uvec4 with_term(uvec4 sum, uvec4 value, uint column, int across) {
    return choose(column == ~0u, sum, add_product(sum, value, x_bits(int(column) * width + across)));
}

// Texels past the last band run too, and must not take their turns from padding.
int start_of(int band) { return starts(min(band, starts_size() - 1)); }

// Where a block has the entry of a row.
int place_of(int block, int row) {
    return 4 * (4 * block - (2 * block & (row_quads - 1)) + ((row >> 3) & 1) * row_quads) + (row & 7);
}

#if by_quads
void run(int quad) {
    uvec4 sums = uvec4(0u);
    for (int block = start_of(quad >> 2), end = start_of((quad >> 2) + 1); block < end; ++block) {
        int at = place_of(block, 4 * quad) >> 2;
        uvec4 column = columns_texel(at), value = values_texel(at);
        sums = texel_of(
            with_term(sums.xxxx, value.xxxx, column.x, 0), with_term(sums.yyyy, value.yyyy, column.y, 0),
            with_term(sums.zzzz, value.zzzz, column.z, 0), with_term(sums.wwww, value.wwww, column.w, 0));
    }
    result_store(quad, sums);
}
#else
uvec4 element(int index) {
    int row = int(uint(index) / uint(width));
    uvec4 sum = uvec4(0u);
    for (int block = start_of(row >> 4), end = start_of((row >> 4) + 1); block < end; ++block) {
        int at = place_of(block, row);
        sum = with_term(sum, values_bits(at), columns_bits(at).x, index - row * width);
    }
    return sum;
}
#endif
