// A pass of the FFT without groups. A fragment writes each of its results to a layer of its own, which is how
// it can store as many texels as it has fetched. For a radix above the number of layers, two or four
// fragments of a quad share a butterfly, and see each other's numbers through derivatives.

#define quad_bits (radix_bits - held_bits)

// Fetches texels of the plain array that are `apart`, wherever they are.
void hold(out vec4 held[held_count], int first, int apart) {
#if earlier_radix_bits == 0
    for_each_held(held[at] = as_fetched(uintBitsToFloat(x_texel(first + at * apart))));
#else
    // They are the same result of different butterflies, even if the pass before was along an inner axis.
    Spot spot = spot_of(first);
    for_each_held(held[at] = as_fetched(pair_at(spot, at * (apart >> earlier_radix_bits))));
#endif
}

#if quad_bits > 0
// The root of `share` times a constant phase. A compiler works out all four.
vec4 root_of_share(int share, uint phase) {
    bool is_odd = (share & 1) != 0;
    vec4 low = choose(is_odd, root_of(phase).xyxy, root_of(0u).xyxy);
    vec4 high = choose(is_odd, root_of(3u * phase).xyxy, root_of(2u * phase).xyxy);
    return choose(quad_bits > 1 && share > 1, high, low);
}

// Splits a sequence once more across the quad, and then down it. With b on the first side and a on the
// second, the derivative is a - b on both. So the first side gets a + b, and the second a - b.
vec4 split_in_quad(vec4 pair, ivec2 side, vec4 roots) {
    vec2 own = vec2(2 - 2 * side);
    pair = own.x * pair + dFdx(pair);
#if quad_bits > 1
    pair = choose(side == ivec2(1, 0), turned(pair, 4), pair);
    pair = own.y * pair + dFdy(pair);
#endif
    return choose(is_last_pass != 0, pair, times(pair, roots));
}
#endif

void run(int texel) {
    // The shares of a butterfly's points go backwards through the quad.
    ivec2 pixel = fragpu_position(), side = pixel & ivec2(quad_bits > 0, quad_bits > 1);
#if quad_bits < 2
    int butterfly = 2 * (texel >> quad_bits), share = quad_bits - side.x;
#else
    int butterfly = ((pixel.y >> 1) << fragpu_layout.z) + pixel.x - side.x, share = 3 - 2 * side.x - side.y;
#endif
    int apart = int(across.x) >> 1;
    vec4 held[held_count];
    hold(held, (first_point_of(butterfly, across) >> 1) + share * apart, apart << quad_bits);
    split(held, held_bits);

    const uint share_phase = 1u << (32 - radix_bits);
    uvec2 phases = phases_of(steps_in(place_in_step(butterfly, across), stride));
#if is_last_pass && quad_bits > 0
    Powers powers = powers_from(root_of_share(share, share_phase), root_of_share(share, 4u * share_phase),
                                root_of_share(share, 8u * share_phase));
#else
    Powers powers = powers_of(phases + uint(share) * share_phase);
#endif
#if quad_bits > 0
    vec4 roots = roots_of((phases << held_bits) * uint(side.x + 2 * side.y));
    for_each_held(held[at] = split_in_quad(twiddled(held[at], at, powers), side, roots));
#elif !is_last_pass
    for_each_held(held[at] = twiddled(held[at], at, powers));
#endif
    if (starts_rows != 0) zip(held);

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
