// Puts the rows that matmul_blocks.glsl left in separate arrays together, on top of any `earlier` sums.

Quad part_quad(int part, int at) {
#if block_rows == 8
    if (part >= 6) return part == 6 ? part6_quad(at) : part7_quad(at);
    if (part >= 4) return part == 4 ? part4_quad(at) : part5_quad(at);
#endif
    if (part >= 2) return part == 2 ? part2_quad(at) : part3_quad(at);
    return part == 0 ? part0_quad(at) : part1_quad(at);
}

void run(int texel) {
    int quad = quad_at(texel);
    int row = int(uint(quad) / uint(b_quads));
    int block = int(uint(row) / uint(block_rows));
    Quad sums = part_quad(row - block * block_rows, quad + (block - row) * b_quads);
#ifdef earlier_lane_bits
    sums += earlier_quad(quad);
#endif
    result_store_quad(quad, words_of(sums));
}
