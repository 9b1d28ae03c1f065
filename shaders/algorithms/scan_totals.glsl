// The total of each block of 16 elements. That of the last block is never used, so it may take in padding.

uvec4 element(int block) {
    Quad first_half = add(x_quad(4 * block), x_quad(4 * block + 1));
    return bits_of(total(add(first_half, add(x_quad(4 * block + 2), x_quad(4 * block + 3)))));
}
