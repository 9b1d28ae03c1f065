// Reads what a pass of fft_fragments.glsl wrote. The number of a butterfly's result has two parts: its
// *layer*, and its *share*, which is the fragment that has it among those that shared the butterfly.
//
// The fragments of a pass fill the rows of a *set* of layers, and then of the next set. `earlier_bits` has
// the exponents of a layer's width and height, and of `earlier_run` if that is a power of two.

// A butterfly's *place* is its turn in the pass. An `order` moves two bits of its number down: it has a mask
// of the bits that they pass, a mask of the two, and how far they go.
int place_of(int butterfly, ivec3 moved) {
    return (butterfly & ~(moved.x | moved.y)) | (butterfly & moved.x) << 2 | (butterfly & moved.y) >> moved.z;
}

int butterfly_at(int place, ivec3 moved) {
    return (place & ~(moved.x | moved.y)) | (place >> 2 & moved.x) | (place << moved.z & moved.y);
}

#if earlier_radix_bits > 0
const int earlier_quad_bits = earlier_radix_bits - earlier_held_bits;

struct Spot {
    int place;
    int share;
    int layer;
};

// Where a texel of the plain array is. Each result of the butterflies makes a run of `earlier_run` texels
// there.
Spot spot_of(int texel) {
    const int last_share = (1 << earlier_quad_bits) - 1, last_layer = (1 << earlier_held_bits) - 1;
#if earlier_started_rows
    // A texel has two results of one butterfly, and the layers have those of two butterflies in turn.
    int butterfly = texel >> earlier_radix_bits, share = texel >> (earlier_held_bits - 1);
    int layer = 2 * texel | (texel >> (earlier_radix_bits - 1) & 1);
#else
#if steps_are_powers_of_two
    int runs = texel >> earlier_bits.z, within = (1 << earlier_bits.z) - 1;
    int butterfly = (texel & within) | ((texel >> earlier_radix_bits) & ~within);
#else
    int runs = quotient(texel, earlier_run);
    int butterfly = texel - (runs - (runs >> earlier_radix_bits)) * int(earlier_run.x);
#endif
    int share = runs, layer = runs >> earlier_quad_bits;
#endif
    return Spot(place_of(butterfly, ivec3(earlier_order)), share & last_share, layer & last_layer);
}

// The same result of a later butterfly, whose number differs in no bit that the order moved. Past the end of
// the layers it is some texel of them.
vec4 pair_at(Spot spot, int further) {
    const int down_bits = earlier_quad_bits / 2, across_bits = earlier_quad_bits - down_bits;
    ivec2 bits = ivec2(earlier_bits), side = ivec2(spot.share >> down_bits, spot.share & down_bits);

    // Counted along the top rows of the butterflies' fragments, a place falls into a column, a row and a set.
    int width = 1 << bits.x, set_bits = bits.x + bits.y - down_bits;
    int at = (spot.place + further) << across_bits;
    ivec3 parts = at & ivec3(width - 1, (1 << set_bits) - width, -(earlier_has_sets << set_bits));
#ifdef fragpu_sampled_fetches
    // As in fragpu_centre.
    vec3 steps = intBitsToFloat((127 - ivec3(bits.x, set_bits, set_bits - earlier_held_bits)) << 23);
    vec2 size = intBitsToFloat((127 - bits) << 23);
    return texture(x_texture, vec3(parts) * steps + vec3((vec2(side) + 0.5) * size, spot.layer));
#else
    int layer_start = (parts.z << (down_bits + earlier_held_bits)) + (spot.layer << (bits.x + bits.y));
    int row_start = (parts.y << down_bits) + side.y * width;
    return uintBitsToFloat(x_texel(layer_start + row_start + parts.x + side.x));
#endif
}
#endif
