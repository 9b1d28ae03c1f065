// Scans each block of 16 elements, on top of `offsets`, the sum of the blocks before it.

void run(int texel) {
    int quad = quad_at(texel);
    int block = quad >> 2;
    Quad neighbour = choose((quad & 1) != 0, x_quad(quad & ~1), four_of(zero));
    Quad first_half = choose((quad & 2) != 0, add(x_quad(4 * block), x_quad(4 * block + 1)), four_of(zero));
    Scalar offset = choose(block > 0, offsets(block), zero);
    store_scanned(quad, x_quad(quad), offset, total(add(first_half, neighbour)));
}
