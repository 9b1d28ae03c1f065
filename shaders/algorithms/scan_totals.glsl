// The total of each block of 16 elements. That of the last block is never used, so it may take in padding.

uvec4 element(int block) {
    Quad sums = (x_quad(4 * block) + x_quad(4 * block + 1)) + (x_quad(4 * block + 2) + x_quad(4 * block + 3));
    return bits_of((sums.x + sums.y) + (sums.z + sums.w));
}
