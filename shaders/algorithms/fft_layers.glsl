// Reads what a pass of fft_fragments.glsl wrote. Result q of a butterfly is in layer q modulo the number of
// layers. The rest of q is its *share*: the fragment that has it, among those that shared the butterfly.

#if earlier_radix_bits > 0
const int earlier_quad_bits = earlier_radix_bits - earlier_held_bits;

struct Spot {
    int butterfly;
    int share;
    int layer;
};

// Where a texel of the plain array is. Each result of the butterflies makes a run of `earlier_run` texels
// there.
Spot spot_of(int texel) {
    const int last_share = (1 << earlier_quad_bits) - 1, last_layer = (1 << earlier_held_bits) - 1;
#if earlier_started_rows
    // A texel has two results of one butterfly, and the layers have those of two butterflies in turn.
    return Spot(texel >> earlier_radix_bits, (texel >> (earlier_held_bits - 1)) & last_share,
                ((2 * texel) & last_layer) | ((texel >> (earlier_radix_bits - 1)) & 1));
#else
#if steps_are_powers_of_two
    int runs = texel >> earlier_run.z, within = int(earlier_run.x) - 1;
    int butterfly = (texel & within) | ((texel >> earlier_radix_bits) & ~within);
#else
    int runs = quotient(texel, earlier_run);
    int butterfly = texel - (runs - (runs >> earlier_radix_bits)) * int(earlier_run.x);
#endif
    return Spot(butterfly, (runs >> earlier_held_bits) & last_share, runs & last_layer);
#endif
}

// The same result of a later butterfly. Past the end of the layer it is some texel of it.
vec4 pair_at(Spot spot, int further) {
    const ivec2 sharers = ivec2(earlier_quad_bits > 0 ? 2 : 1, earlier_quad_bits > 1 ? 2 : 1);
    int at = sharers.x * spot.butterfly + sharers.x * further;
    int column = at & ((1 << x_layout.z) - 1);
    ivec2 side = ivec2(spot.share & 1, spot.share >> 1);
#ifdef fragpu_sampled_fetches
    // As in fragpu_centre.
    vec2 size = intBitsToFloat((127 - x_layout.zw) << 23);
    vec2 steps = vec2(size.x, float(sharers.y) * size.x * size.y);
    vec2 centre = vec2(column, at - column) * steps + (vec2(side) + 0.5) * size;
    return texture(x_texture, vec3(centre, spot.layer));
#else
    int row = ((at >> x_layout.z) * sharers.y + side.y) & ((1 << x_layout.w) - 1);
    return texelFetch(x_texture, ivec3(column + side.x, row, spot.layer), 0);
#endif
}
#endif
