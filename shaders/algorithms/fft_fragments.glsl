// A pass of the FFT without groups. A fragment writes each of its results to a layer of its own, which is how
// it can store as many texels as it has fetched. For a radix above the number of layers, two or four
// fragments of a quad share a butterfly, and see each other's numbers through derivatives.

#define quad_bits (radix_bits - held_bits)

// Fetches texels of the plain array that are `apart`, wherever they are.
void hold(int first, int apart) {
#if earlier_radix_bits == 0
    for_each_held(held[at] = as_fetched(uintBitsToFloat(x_texel(first + at * apart))));
#else
    // They are the same result of different butterflies, even if the pass before was along an inner axis.
    Spot spot = spot_of(first);
    for_each_held(held[at] = as_fetched(pair_at(spot, at * (apart >> earlier_radix_bits))));
#endif
}

#if quad_bits > 0
// Splits each held sequence once more across the quad, and then down it. With a and b on the two sides, the
// derivative is b - a on both. So the first side gets a + b, and the second a - b but for its sign.
void split_in_quad(ivec2 side, uvec2 phases) {
    vec2 own = vec2(2 - 2 * side);
    float parity = float(1 - 2 * (side.x ^ side.y));
    vec4 roots = parity * roots_of(phases * uint(side.x + 2 * side.y));
    for (int at = 0; at < held_count; ++at) {
        vec4 pair = own.x * held[at] + dFdx(held[at]);
#if quad_bits > 1
        pair = choose(side == ivec2(1), turned(pair, 4), pair);
        pair = own.y * pair + dFdy(pair);
#endif
        held[at] = choose(is_last_pass != 0, pair * parity, times(pair, roots));
    }
}
#endif

void run(int texel) {
    ivec2 pixel = fragpu_position(), side = pixel & ivec2(quad_bits > 0, quad_bits > 1);
#if quad_bits < 2
    int butterfly = 2 * (texel >> quad_bits), share = side.x;
#else
    int butterfly = ((pixel.y >> 1) << fragpu_layout.z) + pixel.x - side.x, share = 2 * side.x + side.y;
#endif
    int place = rest(butterfly, across), apart = int(across.x) >> 1;
    hold((first_point_of(butterfly, across) >> 1) + share * apart, apart << quad_bits);

    uvec2 phases = phases_of(is_last_pass != 0 ? 0 : quotient(place, stride));
    split(held_bits);
    if (is_last_pass == 0 || quad_bits > 0) twiddle(held_bits, phases + (uint(share) << (32 - radix_bits)));
#if quad_bits > 0
    split_in_quad(side, phases << held_bits);
#endif
    if (starts_rows != 0) zip();

    layer0_store(texel, as_stored(held[0]));
    layer1_store(texel, as_stored(held[1]));
#if held_bits > 1
    layer2_store(texel, as_stored(held[2]));
    layer3_store(texel, as_stored(held[3]));
#endif
#if held_bits > 2
    layer4_store(texel, as_stored(held[4]));
    layer5_store(texel, as_stored(held[5]));
    layer6_store(texel, as_stored(held[6]));
    layer7_store(texel, as_stored(held[7]));
#endif
}
