// Merges one tile of the result, from the parts of A and B between its split and the next.

void run(int group, int member) {
    Merge merge = merge_at(group * tile_quads);
    int end = min(merge.done + tile_quads, merge.a_quads + merge.b_quads);
    int a = int(splits_texel(group).x);
    int a_end = end == merge.a_quads + merge.b_quads ? 4 * merge.a_quads : int(splits_texel(group + 1).x);
    int b = 4 * merge.done - a, b_end = 4 * end - a_end;

    int a_quads = ((a_end + 3) >> 2) - (a >> 2), b_quads = ((b_end + 3) >> 2) - (b >> 2);
    for (int turn = 0; turn < 3; ++turn) {
        int at = member + turn * group_size;
        if (at < a_quads + b_quads) {
            Items items =
                items_at(at < a_quads ? merge.a + (a >> 2) + at : merge.b + (b >> 2) + at - a_quads);
            for (int lane = 0; lane < 4; ++lane) share(4 * at + lane, item_of(items, lane));
        }
    }
    wait_for_group();

    if (2 * member >= end - merge.done) return;
    int a_at = a & 3, b_at = 4 * a_quads + (b & 3);
    merge_into_held(a_at, a_at + a_end - a, b_at, b_at + b_end - b, 8 * member);
    store_held(group * tile_quads + 2 * member);
}
