// Merges one quad of the result. A window has 16 quads, so four steps from its split find the place.

// The four words from `start` on, of eight.
uvec4 four_from(uvec4 first, uvec4 second, int start) {
    uvec4 front = choose(start >= 2, uvec4(first.zw, second.xy), first);
    uint next = choose(start >= 2, second.z, second.x);
    return choose(start == 4, second, choose((start & 1) != 0, uvec4(front.yzw, next), front));
}

Items four_from(Items first, Items second, int start) {
    return Items(four_from(first.low, second.low, start), four_from(first.high, second.high, start),
                 four_from(first.value, second.value, start));
}

void drop_first_if(bool drops, inout Items items, inout int left) {
    items.low = choose(drops, items.low.yzww, items.low);
    items.high = choose(drops, items.high.yzww, items.high);
    items.value = choose(drops, items.value.yzww, items.value);
    left -= int(drops);
}

uvec3 take_next(inout Items a, inout int a_left, inout Items b, inout int b_left) {
    uvec3 of_a = item_of(a, 0), of_b = item_of(b, 0);
    bool takes_a = b_left <= 0 || (a_left > 0 && is_in_order(of_a, of_b));
    drop_first_if(takes_a, a, a_left);
    drop_first_if(!takes_a, b, b_left);
    return takes_a ? of_a : of_b;
}

void run(int texel) {
    int quad = quad_at(texel);
    Merge merge = merge_at(quad);
    int split = int(splits_texel(quad >> 4).x >> 2);
    int at_window = run_bits >= 4 ? split : 0;
    int least = max(merge.done - merge.b_quads, at_window);
    int most = min(at_window + (merge.done & 15), merge.a_quads);
    narrow(merge, least, most);
    narrow(merge, least, most);
    narrow(merge, least, most);
    narrow(merge, least, most);

    int from_b = merge.done - least;
    Items a = items_at(merge.a + least), b = items_at(merge.b + from_b - 1);
    int beyond = given_beyond(merge, least, a, b);
    a = four_from(a, items_at(merge.a + least + 1), beyond);
    b = four_from(b, items_at(merge.b + from_b), 4 - beyond);
    int a_left = 4 * (merge.a_quads - least) - beyond, b_left = 4 * (merge.b_quads - from_b) + beyond;

    uvec3 first = take_next(a, a_left, b, b_left);
    uvec3 second = take_next(a, a_left, b, b_left);
    uvec3 third = take_next(a, a_left, b, b_left);
    store_items(quad, first, second, third, take_next(a, a_left, b, b_left));
}
