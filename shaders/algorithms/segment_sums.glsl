// A pass of a scan within each segment of equal, sorted keys. Each value is the sum of the `reach`
// elements that end at it, and becomes that of four times as many.

Quad earlier(int quad, uvec4 own_keys, int steps) {
#if is_within_quads
    uvec4 keys_before = keys_texel(quad - 1);
    Quad before = x_quad(quad - 1), own = x_quad(quad);
    uvec4 keys_there = steps == 1   ? uvec4(keys_before.w, own_keys.xyz)
                       : steps == 2 ? uvec4(keys_before.zw, own_keys.xy)
                                    : uvec4(keys_before.yzw, own_keys.x);
    Quad there = steps == 1   ? Quad(before.w, own.xyz)
                 : steps == 2 ? Quad(before.zw, own.xy)
                              : Quad(before.yzw, own.x);
    bvec4 exists = greaterThanEqual(ivec4(0, 1, 2, 3) + 4 * min(quad, 1), ivec4(steps));
#else
    int from = quad - steps * (reach >> 2);
    uvec4 keys_there = keys_texel(from);
    Quad there = x_quad(from);
    bvec4 exists = bvec4(from >= 0);
#endif
    bvec4 same = equal(keys_there, own_keys);
    const Scalar zero = Scalar(0);
    return Quad(exists.x && same.x ? there.x : zero, exists.y && same.y ? there.y : zero,
                exists.z && same.z ? there.z : zero, exists.w && same.w ? there.w : zero);
}

void run(int texel) {
    int quad = quad_at(texel);
    uvec4 own_keys = keys_texel(quad);
    Quad sums = (x_quad(quad) + earlier(quad, own_keys, 1)) +
                (earlier(quad, own_keys, 2) + earlier(quad, own_keys, 3));
    result_store_quad(quad, words_of(sums));
}
