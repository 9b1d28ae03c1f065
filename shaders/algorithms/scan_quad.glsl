// The scan within a quad.

Scalar total(Quad terms) { return (terms.x + terms.y) + (terms.z + terms.w); }

// `offset` is the sum of the earlier blocks, and `before` that of the block's earlier quads.
void store_scanned(int quad, Quad own, Scalar offset, Scalar before) {
    Scalar two = own.x + own.y;
    Quad within =
        inclusive != 0 ? Quad(own.x, two, two + own.z, total(own)) : Quad(Scalar(0), own.x, two, two + own.z);
    result_store_quad(quad, words_of(offset + (before + within)));
}
