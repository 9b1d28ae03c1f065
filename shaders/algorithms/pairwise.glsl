// Joins up to 64 items as a balanced tree, in their order. Earlier files define State, `nothing`,
// `join(a, b)` and `item(at)`. The uniform `turns` is a power of two, and a turn takes four items.

State item_or_nothing(int first, int stride, int count, int place) {
    State found = item(first + place * stride);
    return choose(place < count, found, nothing);
}

#if is_narrow
// The same tree, with one `join` in its text.
State join_items(int first, int stride, int count) {
    State waiting[7];  // For each height, a subtree that waits for another.
    State joined = nothing;
    for (int at = 0; at < 4 * turns; ++at) {
        joined = item_or_nothing(first, stride, count, at);
        int height = 0;
        for (; ((at >> height) & 1) != 0; ++height) joined = join(waiting[height], joined);
        waiting[height] = joined;
    }
    return joined;
}
#else
State join_items(int first, int stride, int count) {
    // As in counting in binary, each of these waits for another subtree of its size.
    State four = nothing, eight = nothing, sixteen = nothing, thirty_two = nothing;
    State joined = nothing;
    for (int turn = 0; turn < turns; ++turn) {
        int at = 4 * turn;
        joined = join(
            join(item_or_nothing(first, stride, count, at), item_or_nothing(first, stride, count, at + 1)),
            join(item_or_nothing(first, stride, count, at + 2),
                 item_or_nothing(first, stride, count, at + 3)));
        if ((turn & 1) == 1) joined = join(four, joined);
        if ((turn & 3) == 3) joined = join(eight, joined);
        if ((turn & 7) == 7) joined = join(sixteen, joined);
        if ((turn & 15) == 15) joined = join(thirty_two, joined);
        if ((turn & 1) == 0) four = joined;
        if ((turn & 3) == 1) eight = joined;
        if ((turn & 7) == 3) sixteen = joined;
        if ((turn & 15) == 7) thirty_two = joined;
    }
    return joined;
}
#endif
