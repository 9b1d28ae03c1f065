// Multiplies a tile of 128 x 128, with 8 x 8 for each member, 16 inner elements at a time.
// `a` has `rows` rows of a_quads quads, and the rows of `b` have b_quads.

// A slab is 16 lines of 32 quads from `a`, transposed, and then as many from `b`.
const int slab_quads = 2 * 16 * 32;
// One slab is filled while the other is read.
shared Quad slab[2 * slab_quads];

Quad fetched[4];

// The first half of the group fetches 4 x 4 elements of `a` each, and the second of `b`.
void fetch(int member, ivec2 tile, int first_quad) {
    int across = member & 31;
    int inner = first_quad + ((member >> 5) & 3);
    if (inner >= a_quads) {
        for (int line = 0; line < 4; ++line) fetched[line] = Quad(0);
    } else if (member < 128) {
        Quad row[4];
        for (int line = 0; line < 4; ++line)
            row[line] = a_quad((128 * tile.y + 4 * across + line) * a_quads + inner);
        for (int line = 0; line < 4; ++line)
            fetched[line] = Quad(row[0][line], row[1][line], row[2][line], row[3][line]);
    } else {
        for (int line = 0; line < 4; ++line)
            fetched[line] = b_quad((4 * inner + line) * b_quads + 32 * tile.x + across);
    }
}

void share(int member, int start) {
    for (int line = 0; line < 4; ++line)
        slab[start + (4 * (member >> 5) + line) * 32 + (member & 31)] = fetched[line];
}

// Rows 0 to 3 and 64 to 67 from a member's first, by columns 0 to 3 and 64 to 67.
Quad left[8], right[8];

void multiply_line(int in_a, int in_b) {
    Quad upper = slab[in_a], lower = slab[in_a + 16];
    Quad on_left = slab[in_b], on_right = slab[in_b + 16];
    for (int row = 0; row < 4; ++row) {
        left[row] += upper[row] * on_left;
        right[row] += upper[row] * on_right;
        left[4 + row] += lower[row] * on_left;
        right[4 + row] += lower[row] * on_right;
    }
}

void multiply_four_lines(int in_a, int in_b) {
    multiply_line(in_a, in_b);
    multiply_line(in_a + 32, in_b + 32);
    multiply_line(in_a + 64, in_b + 64);
    multiply_line(in_a + 96, in_b + 96);
}

void run(int group, int member) {
    int tiles_across = (b_quads + 31) >> 5;
    ivec2 tile = ivec2(group % tiles_across, group / tiles_across);
    // Each 32 members cover 8 x 4 quads, so that their reads of a line are few.
    ivec2 own = ivec2((member & 7) | ((member >> 2) & 8), ((member >> 3) & 3) | ((member >> 4) & 12));
    for (int row = 0; row < 8; ++row) left[row] = right[row] = Quad(0);

    int start = 0;
    fetch(member, tile, first_step);
    for (int first_quad = first_step; first_quad < end_step; first_quad += 4) {
        share(member, start);
        barrier();
        fetch(member, tile, first_quad + 4);
        int in_a = start + own.y, in_b = start + 512 + own.x;
        multiply_four_lines(in_a, in_b);
        multiply_four_lines(in_a + 128, in_b + 128);
        multiply_four_lines(in_a + 256, in_b + 256);
        multiply_four_lines(in_a + 384, in_b + 384);
        start ^= slab_quads;
    }

    int column = 32 * tile.x + own.x;
    for (int at = 0; at < 8; ++at) {
        int row = 128 * tile.y + 4 * own.y + (at & 3) + 16 * (at & 4);
        int quad = row * b_quads + column;
#ifdef earlier_lane_bits
        left[at] += earlier_quad(quad);
        right[at] += earlier_quad(quad + 16);
#endif
        if (row < rows && column < b_quads) result_store_quad(quad, words_of(left[at]));
        if (row < rows && column + 16 < b_quads) result_store_quad(quad + 16, words_of(right[at]));
    }
}
