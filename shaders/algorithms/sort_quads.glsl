// Sorts each quad. Only neighbours change places, which keeps equal keys in order.

void run(int texel) {
    int quad = quad_at(texel);
    Items items = items_at(quad);
    uvec3 a = item_of(items, 0), b = item_of(items, 1);
    uvec3 c = item_of(items, 2), d = item_of(items, 3);
    put_in_order(a, b);
    put_in_order(c, d);
    put_in_order(b, c);
    put_in_order(a, b);
    put_in_order(c, d);
    put_in_order(b, c);
    store_items(quad, a, b, c, d);
}
