// Adds to one element of a product the terms of the inner quads from `first_step` to `end_step`. It suits
// emulated doubles, whose arithmetic costs far more than their fetches.
// The rows of `a` have a_quads quads, and those of `b` b_quads.

uvec4 element(int index) {
    ivec2 at = indices_of(index);
#ifdef earlier_lane_bits
    Scalar sum = earlier(index);
#else
    Scalar sum = zero;
#endif
    for (int inner = 4 * first_step; inner < 4 * end_step; ++inner)
        sum = add(sum, multiply(a(4 * a_quads * at.x + inner), b(4 * b_quads * inner + at.y)));
    return bits_of(sum);
}
