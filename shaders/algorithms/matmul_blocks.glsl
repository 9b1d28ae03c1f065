// Multiplies a block of 4 or 8 rows by 4 columns, over the inner quads from `first_step` to `end_step`.
// Each row goes to an output of its own, so that one fetch of `b` serves them all.
// The rows of `a` have a_quads quads, and those of `b` b_quads.

// A statement for each, since Mesa regroups the terms of one long sum.
Quad with_products(Quad sums, Quad of_a, Quad b0, Quad b1, Quad b2, Quad b3) {
    sums += of_a.x * b0;
    sums += of_a.y * b1;
    sums += of_a.z * b2;
    return sums + of_a.w * b3;
}

void run(int texel) {
    int quad = quad_at(texel);
    int block = int(uint(quad) / uint(b_quads));
    int in_a = block * block_rows * a_quads + first_step;
    int in_b = quad - block * b_quads + 4 * first_step * b_quads;
    Quad row0 = Quad(0), row1 = row0, row2 = row0, row3 = row0, row4 = row0, row5 = row0, row6 = row0,
         row7 = row0;
    for (int turn = first_step; turn < end_step; ++turn, ++in_a, in_b += 4 * b_quads) {
        Quad b0 = b_quad(in_b), b1 = b_quad(in_b + b_quads), b2 = b_quad(in_b + 2 * b_quads),
             b3 = b_quad(in_b + 3 * b_quads);
        row0 = with_products(row0, a_quad(in_a), b0, b1, b2, b3);
        row1 = with_products(row1, a_quad(in_a + a_quads), b0, b1, b2, b3);
        row2 = with_products(row2, a_quad(in_a + 2 * a_quads), b0, b1, b2, b3);
        row3 = with_products(row3, a_quad(in_a + 3 * a_quads), b0, b1, b2, b3);
#if block_rows == 8
        row4 = with_products(row4, a_quad(in_a + 4 * a_quads), b0, b1, b2, b3);
        row5 = with_products(row5, a_quad(in_a + 5 * a_quads), b0, b1, b2, b3);
        row6 = with_products(row6, a_quad(in_a + 6 * a_quads), b0, b1, b2, b3);
        row7 = with_products(row7, a_quad(in_a + 7 * a_quads), b0, b1, b2, b3);
#endif
    }
    part0_store_quad(quad, words_of(row0));
    part1_store_quad(quad, words_of(row1));
    part2_store_quad(quad, words_of(row2));
    part3_store_quad(quad, words_of(row3));
#if block_rows == 8
    part4_store_quad(quad, words_of(row4));
    part5_store_quad(quad, words_of(row5));
    part6_store_quad(quad, words_of(row6));
    part7_store_quad(quad, words_of(row7));
#endif
}
