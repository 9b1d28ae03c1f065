// Finds where a quad of a merge's result comes from. A pass merges pairs of sorted runs, A and B, of
// 2^run_bits quads. Of equal keys, those of A come first.

// All in quads.
struct Merge {
    int a, a_quads;  // Where A starts, and its length,
    int b, b_quads;  // and the same for B, which may be short or empty.
    int done;        // How much of the result comes before this quad.
};

Merge merge_at(int quad) {
    int run_quads = 1 << run_bits;
    int a = quad & ~(2 * run_quads - 1);
    int left = quad_count() - a;
    return Merge(a, min(left, run_quads), a + run_quads, clamp(left - run_quads, 0, run_quads), quad - a);
}

// Halves the range of how many whole quads A has given by then.
void narrow(Merge merge, inout int least, inout int most) {
    int middle = (least + most) >> 1;
    bool is_given = is_in_order(item_of(items_at(merge.a + middle), 3),
                                item_of(items_at(merge.b + merge.done - 1 - middle), 0));
    bool is_open = least < most;
    least = choose(is_open && is_given, middle + 1, least);
    most = is_open && !is_given ? middle : most;
}

// How many elements A has given beyond those `whole` quads. `a` is its next quad, and `b` is the quad of B
// that would be the last one given if there were none.
int given_beyond(Merge merge, int whole, Items a, Items b) {
    int given = int(is_in_order(item_of(a, 0), item_of(b, 3))) +
                int(is_in_order(item_of(a, 1), item_of(b, 2))) +
                int(is_in_order(item_of(a, 2), item_of(b, 1)));
    return whole < merge.a_quads && whole < merge.done ? given : 0;
}
