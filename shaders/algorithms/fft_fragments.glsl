// A pass of the FFT without groups. A fragment writes each of its results to a layer of its own, which is how
// it can store as many texels as it has fetched. For a radix above the number of layers, two or four
// fragments of a quad share a butterfly, and see each other's numbers through derivatives.

#define quad_bits (radix_bits - held_bits)

// Fetches texels of the plain array that are `apart`, wherever they are.
void hold(out vec4 held[held_count], int first, int apart) {
#if earlier_radix_bits == 0
    for_each_held(held[at] = as_fetched(uintBitsToFloat(x_texel(first + at * apart))));
#elif earlier_started_rows && is_last_pass
    // They are neighbouring points of one sequence, which are in two layers in turn.
    Spot spot = spot_of(first);
    for_each_held(held[at] = as_fetched(pair_at(Spot(spot.place, spot.share, spot.layer + at % 2), at / 2)));
#else
    // They are the same result of different butterflies, even if the pass before was along an inner axis.
    Spot spot = spot_of(first);
    for_each_held(held[at] = as_fetched(pair_at(spot, at * (apart >> earlier_radix_bits))));
#endif
}

// Between neighbouring points of a butterfly.
const uint point_phase = 1u << (32 - radix_bits);

// The shares of a butterfly's points go backwards through the quad.
int points_share(ivec2 side) { return (1 << quad_bits) - 1 - side.x - 2 * side.y; }

#if quad_bits > 0
// The root of `share` times a constant phase. A compiler works out all four.
vec4 root_of_share(int share, uint phase) {
    bool is_odd = (share & 1) != 0;
    vec4 low = choose(is_odd, root_of(phase).xyxy, root_of(0u).xyxy);
    vec4 high = choose(is_odd, root_of(3u * phase).xyxy, root_of(2u * phase).xyxy);
    return choose(quad_bits > 1 && share > 1, high, low);
}

// Splits a sequence down the quad, and then across it. With b on the first side and a on the second, the
// derivative is a - b on both. So the first side gets a + b, and the second a - b.
vec4 split_in_quad(vec4 pair, ivec2 side) {
    vec2 own = vec2(2 - 2 * side);
#if quad_bits > 1
    pair = own.y * pair + dFdy(pair);
    pair = choose(side == ivec2(0, 1), turned(pair, 4), pair);
#endif
    return own.x * pair + dFdx(pair);
}
#endif

// Leaves the fragment's share of the results in `held`, given its share of the points.
void transform(inout vec4 held[held_count], uvec2 phases, ivec2 side) {
    int share = (side.x << (quad_bits / 2)) + side.y;
#if quad_bits == 0
    split(held, held_bits);
    Powers powers = powers_of(phases);
    if (is_last_pass == 0) for_each_held(held[at] = twiddled(held[at], at, powers));
#elif starts_rows
    // The quad comes last, since the neighbouring frequencies that make a texel must be in one fragment.
    split(held, held_bits);
    Powers powers = powers_of(phases + uint(points_share(side)) * point_phase);
    vec4 roots = roots_of((phases << held_bits) * uint(share));
    for_each_held(held[at] = times(split_in_quad(twiddled(held[at], at, powers), side), roots));
#else
    // The quad comes first, so that it has neighbouring frequencies, which the next pass reads together.
    Powers powers = powers_from(root_of_share(share, point_phase), root_of_share(share, 4u * point_phase),
                                root_of_share(share, 8u * point_phase));
    for_each_held(held[at] = twiddled(split_in_quad(held[at], side), at, powers));
    split(held, held_bits);
    powers = powers_of(phases << quad_bits);
    vec4 roots = roots_of(phases * uint(share));
    if (is_last_pass == 0) for_each_held(held[at] = times(held[at], twiddled(roots, at, powers)));
#endif
}

void run(int texel) {
    ivec2 pixel = fragpu_position(), side = pixel & ivec2(quad_bits > 0, quad_bits > 1);
#if quad_bits < 2
    int place = texel >> quad_bits;
#else
    int place = (texel + pixel.x - (side.y << fragpu_layout.z)) >> 2;
#endif
    int butterfly = 2 * butterfly_at(place, ivec3(order));
    int apart = int(across.x) >> 1, first = first_point_of(butterfly, across) >> 1;

    vec4 held[held_count];
#if starts_rows
    hold(held, first + points_share(side) * apart, apart << quad_bits);
#else
    hold(held, first + (points_share(side) * apart << held_bits), apart);
#endif
    transform(held, phases_of(steps_in(place_in_step(butterfly, across), stride)), side);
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
