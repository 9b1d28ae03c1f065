// The scan within a quad.

Scalar total(Quad terms) { return (terms.x + terms.y) + (terms.z + terms.w); }

Quad sums_before_each(Quad terms) {
    return Quad(Scalar(0), terms.x, terms.x + terms.y, (terms.x + terms.y) + terms.z);
}

// `offset` is the sum of the earlier blocks, and `before` that of the block's earlier quads.
void store_scanned(int quad, Quad own, Scalar offset, Scalar before) {
    Quad earlier = sums_before_each(own);
    Quad within = inclusive != 0 ? Quad(earlier.yzw, total(own)) : earlier;
    result_store_quad(quad, words_of(offset + (before + within)));
}
