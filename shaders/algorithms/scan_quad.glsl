// The scan within a quad.

Quad sums_before_each(Quad terms) {
    Scalar pair = add(terms.x, terms.y);
    return Quad(zero, terms.x, pair, add(pair, terms.z));
}

// `offset` is the sum of the earlier blocks, and `before` that of the block's earlier quads.
void store_scanned(int quad, Quad own, Scalar offset, Scalar before) {
    Quad earlier = sums_before_each(own);
    Quad within = choose(inclusive != 0, Quad(earlier.y, earlier.z, earlier.w, total(own)), earlier);
    result_store_quad(quad, words_of(add(four_of(offset), add(four_of(before), within))));
}
