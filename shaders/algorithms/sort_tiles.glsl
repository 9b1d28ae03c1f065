// Sorts each tile: every member its eight items, and then the group by merging.

void run(int group, int member) {
    int quad = group * tile_quads + 2 * member;
    Items first = items_at(quad), second = items_at(quad + 1);
    for (int lane = 0; lane < 4; ++lane) {
        held[lane] = item_of(first, lane);
        held[4 + lane] = item_of(second, lane);
    }
    for (int sweep = 0; sweep < 4; ++sweep) {
        for (int at = 0; at < 8; at += 2) put_in_order(held[at], held[at + 1]);
        for (int at = 1; at < 7; at += 2) put_in_order(held[at], held[at + 1]);
    }

    for (int width = 8; width < 4 * tile_quads; width *= 2) {
        share_held(member);
        int a = (8 * member) & ~(2 * width - 1);
        merge_into_held(a, a + width, a + width, a + 2 * width, 8 * member - a);
    }
    share_held(member);
    store_shared(group, member);
}
