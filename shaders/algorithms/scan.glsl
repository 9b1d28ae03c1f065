// Scans each block of 16 elements, on top of `offsets`, the sum of the blocks before it.

Scalar total(Quad terms) { return (terms.x + terms.y) + (terms.z + terms.w); }

void run(int texel) {
    const Scalar zero = Scalar(0);
    int quad = quad_at(texel);
    int block = quad >> 2;
    Quad own = x_quad(quad);
    Quad neighbour = x_quad(quad & ~1);
    Quad first_half = x_quad(4 * block) + x_quad(4 * block + 1);
    Scalar before = total(((quad & 2) != 0 ? first_half : Quad(0)) + ((quad & 1) != 0 ? neighbour : Quad(0)));

    Scalar two = own.x + own.y;
    Quad within =
        inclusive != 0 ? Quad(own.x, two, two + own.z, total(own)) : Quad(zero, own.x, two, two + own.z);
    Scalar offset = offsets(block);
    result_store_quad(quad, words_of((block > 0 ? offset : zero) + (before + within)));
}
