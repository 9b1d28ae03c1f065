// What a sort moves. An item is (low word, high word, value).
//
// The last quad is padded with keys that none comes after. Merging is stable, so they stay at the end, and
// each pass sees only whole quads. Under `pads` it is this pass that pads.

struct Items {
    uvec4 low;
    uvec4 high;
    uvec4 value;
};

int quad_count() { return ((keys_size() - 1) >> 2) + 1; }

Items items_at(int quad) {
    Words words = keys_words(quad);
#if pads
    uvec4 kept = 0u - uvec4(lessThan(ivec4(0, 1, 2, 3), ivec4(keys_size() - 4 * quad)));
    words =
        Words((words.low & kept) | (last_number.x & ~kept), (words.high & kept) | (last_number.y & ~kept));
#endif
#if has_values
    return Items(words.low, words.high, values_texel(quad));
#else
    return Items(words.low, words.high, uvec4(0u));
#endif
}

uvec3 item_of(Items items, int lane) { return uvec3(items.low[lane], items.high[lane], items.value[lane]); }

bool is_in_order(uvec3 a, uvec3 b) { return !is_before(key_of(b.xy), key_of(a.xy)); }

void put_in_order(inout uvec3 a, inout uvec3 b) {
    bool stays = is_in_order(a, b);
    uvec3 first = stays ? a : b;
    b = stays ? b : a;
    a = first;
}

#ifdef sorted_keys_lane_bits
void store_items(int quad, uvec3 a, uvec3 b, uvec3 c, uvec3 d) {
    sorted_keys_store_quad(quad, Words(uvec4(a.x, b.x, c.x, d.x), uvec4(a.y, b.y, c.y, d.y)));
#if has_values
    sorted_values_store(quad, uvec4(a.z, b.z, c.z, d.z));
#endif
}
#endif
