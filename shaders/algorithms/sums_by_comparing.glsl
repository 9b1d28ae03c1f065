// The sums, for 16 slots, of the values in one chunk that have them as their index. Each part has a row for
// each chunk, and four of every 16 slots.

// Bits are masked, since a product with 0 would spread a NaN.
Quad at_slots(uint value, uint index, uvec4 slots) {
    return quad_of(words_of(uvec4(value) & 0u - uvec4(equal(uvec4(index), slots))));
}

Quad at_slots(uvec4 values, uvec4 indices, uint first) {
    uvec4 slots = first + uvec4(0, 1, 2, 3);
    return at_slots(values.x, indices.x, slots) + at_slots(values.y, indices.y, slots) +
           (at_slots(values.z, indices.z, slots) + at_slots(values.w, indices.w, slots));
}

// Short runs are added first, so that floats do not drift.
void run(int texel) {
    const int run_quads = 8;
    ivec2 at = indices_of(4 * texel);
    int end = min((at.x + 1) * chunk_quads, ((indices_size() - 1) >> 2) + 1);
    Quad sums0 = Quad(0), sums1 = sums0, sums2 = sums0, sums3 = sums0;
    for (int first = at.x * chunk_quads; first < end; first += run_quads) {
        Quad run0 = Quad(0), run1 = run0, run2 = run0, run3 = run0;
        for (int quad = first; quad < min(first + run_quads, end); ++quad) {
            uvec4 exists = 0u - uvec4(lessThan(ivec4(0, 1, 2, 3), ivec4(indices_size() - 4 * quad)));
            uvec4 values = values_texel(quad) & exists, indices = indices_texel(quad) - uint(4 * at.y);
            run0 += at_slots(values, indices, 0u);
            run1 += at_slots(values, indices, 4u);
            run2 += at_slots(values, indices, 8u);
            run3 += at_slots(values, indices, 12u);
        }
        sums0 += run0, sums1 += run1, sums2 += run2, sums3 += run3;
    }
    part0_store_quad(texel, words_of(sums0));
    part1_store_quad(texel, words_of(sums1));
    part2_store_quad(texel, words_of(sums2));
    part3_store_quad(texel, words_of(sums3));
}
