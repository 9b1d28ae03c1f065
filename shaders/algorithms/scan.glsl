// Scans each block of 16 elements, on top of `offsets`, the sum of the blocks before it.

void run(int texel) {
    int quad = quad_at(texel);
    int block = quad >> 2;
    Quad neighbour = x_quad(quad & ~1);
    Quad first_half = x_quad(4 * block) + x_quad(4 * block + 1);
    Scalar before = total(((quad & 2) != 0 ? first_half : Quad(0)) + ((quad & 1) != 0 ? neighbour : Quad(0)));
    Scalar offset = offsets(block);
    store_scanned(quad, x_quad(quad), block > 0 ? offset : Scalar(0), before);
}
