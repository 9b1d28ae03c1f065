// Finds an element's bin. What comes before defines `edge_key(edge)`.

// Roughly, and for no more than a guess. A double keeps the first 20 bits of its fraction.
float rough_value(uvec2 number) {
#if is_wide
    int magnitude = clamp(int(number.y & 0x7FFFFFFFu) - (896 << 20), 0, (255 << 20) - 1);
    return uintBitsToFloat(number.y & 0x80000000u | uint(magnitude) << 3);
#elif is_real
    return uintBitsToFloat(number.x);
#else
    return is_signed != 0 ? float(int(number.x)) : float(number.x);
#endif
}

// The first edge, and the bins in a unit.
vec2 rough_scale() {
    float first = rough_value(edges_bits(0).xy), last = rough_value(edges_bits(edges_size() - 1).xy);
    return vec2(first, float(edges_size() - 1) / (last - first));
}

// How many edges an element has passed is within `range`. One edge narrows that.
ivec2 narrowed(ivec2 range, uvec2 key, int edge) {
    return is_below(key, edge_key(edge), edge) ? ivec2(range.x, min(range.y, edge))
                                               : ivec2(max(range.x, edge + 1), range.y);
}

// -1, or the number of bins, if it is in none. The edges of the guessed bin nearly always settle it.
int bin_of(Words words, int lane, vec2 scale) {
    uvec2 number = uvec2(element_of(words.low, lane, 2).x, element_of(words.high, lane, 2).x);
    uvec2 key = key_of(number);
    float place = clamp((rough_value(number) - scale.x) * scale.y, 0.0, 2e9);
    int guess = clamp(int(place), 0, edges_size() - 2);
    ivec2 range = narrowed(narrowed(ivec2(0, edges_size()), key, guess), key, guess + 1);
    while (range.x < range.y) range = narrowed(range, key, range.x + (range.y - range.x) / 2);
    return range.x - 1;
}

void count(int bin);

void count_quad(int quad, vec2 scale) {
    Words words = x_words(quad);
    for (int lane = 0; lane < 4; ++lane) {
        int bin = bin_of(words, lane, scale);
        if (lane < x_size() - 4 * quad && uint(bin) < uint(edges_size() - 1)) count(bin);
    }
}
