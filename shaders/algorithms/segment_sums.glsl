// A pass of a scan within each segment of equal, sorted keys. Each value is the sum of the `reach`
// elements that end at it, and becomes that of four times as many.

// The four words that lie 1, 2 or 3 places before `own`.
uvec4 shifted(uvec4 before, uvec4 own, int steps) {
    return choose(steps == 1, uvec4(before.w, own.xyz),
                  choose(steps == 2, uvec4(before.zw, own.xy), uvec4(before.yzw, own.x)));
}

Quad earlier(int quad, uvec4 own_keys, int steps) {
#if is_within_quads
    uvec4 keys_there = shifted(keys_texel(quad - 1), own_keys, steps);
    Words before = x_words(quad - 1), own = x_words(quad);
    Words there = Words(shifted(before.low, own.low, steps), shifted(before.high, own.high, steps));
    bvec4 exists = greaterThanEqual(ivec4(0, 1, 2, 3) + 4 * min(quad, 1), ivec4(steps));
#else
    int from = quad - steps * (reach >> 2);
    uvec4 keys_there = keys_texel(from);
    Words there = x_words(from);
    bvec4 exists = bvec4(from >= 0);
#endif
    uvec4 kept = 0u - (uvec4(exists) & uvec4(equal(keys_there, own_keys)));
    return quad_of(Words(there.low & kept, there.high & kept));
}

void run(int texel) {
    int quad = quad_at(texel);
    uvec4 own_keys = keys_texel(quad);
    Quad near = add(x_quad(quad), earlier(quad, own_keys, 1));
    Quad far = add(earlier(quad, own_keys, 2), earlier(quad, own_keys, 3));
    result_store_quad(quad, words_of(add(near, far)));
}
