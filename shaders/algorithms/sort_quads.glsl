// Sorts each quad. Only neighbours change places, which keeps equal keys in order.

void run(int texel) {
    int quad = quad_at(texel);
    Items items = items_at(quad);
    uvec3 a = padded_item(items, quad, 0), b = padded_item(items, quad, 1);
    uvec3 c = padded_item(items, quad, 2), d = padded_item(items, quad, 3);
    put_in_order(a, b);
    put_in_order(c, d);
    put_in_order(b, c);
    put_in_order(a, b);
    put_in_order(c, d);
    put_in_order(b, c);
    store_items(quad, a, b, c, d);
}
