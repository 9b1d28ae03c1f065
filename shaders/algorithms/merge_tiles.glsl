// Merges one tile of the result, from the parts of A and B between its split and the next.

void share_quad(int at, Items items) {
    for (int lane = 0; lane < 4; ++lane) share(4 * at + lane, item_of(items, lane));
}

void run(int group, int member) {
    Merge merge = merge_at(group * tile_quads);
    int end = min(merge.done + tile_quads, merge.a_quads + merge.b_quads);
    int a = int(splits_texel(group).x);
    int a_end = end == merge.a_quads + merge.b_quads ? 4 * merge.a_quads : int(splits_texel(group + 1).x);
    int b = 4 * merge.done - a, b_end = 4 * end - a_end;

    // The quads of A's part, and then those of B's. Each member has its fetches under way together.
    int a_quads = ((a_end + 3) >> 2) - (a >> 2);
    ivec3 at = member + ivec3(0, 1, 2) * group_size;
    ivec3 from = at + merge.b + (b >> 2) - a_quads;
    for (int turn = 0; turn < 3; ++turn) {
        if (at[turn] < a_quads) from[turn] = at[turn] + merge.a + (a >> 2);
    }
    Items first = items_at(from.x), second = items_at(from.y);
    if (member < 2) share_quad(at.z, items_at(from.z));
    share_quad(at.x, first);
    share_quad(at.y, second);
    barrier();

    int a_at = a & 3, b_at = 4 * a_quads + (b & 3);
    merge_into_held(a_at, a_at + a_end - a, b_at, b_at + b_end - b, min(8 * member, 4 * (end - merge.done)));
    share_held(member);
    store_shared(group, member);
}
