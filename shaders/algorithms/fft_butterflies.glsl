// What the passes of the FFT of complex floats share. It is Stockham's, by decimation in frequency.
//
// Before a pass, the array is {outer, points, stride}: for each index of the other two axes, a *sequence*
// that is still to be transformed. A pass splits each into 2^radix_bits shorter ones, which multiplies
// `stride` by as much. A butterfly takes points that are `across` apart, and its results are `stride` apart.
//
// A vec4 is the two points of a texel, which go through neighbouring butterflies side by side. They are in
// two sequences, unless the pass `starts_rows`, with a stride of 1.

vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

vec4 times(vec4 a, vec4 b) { return vec4(times(a.xy, b.xy), times(a.zw, b.zw)); }

// The inverse transform is the transform between two conjugations, for which `direction` is -1.
vec4 conjugated(vec4 pair) { return pair * vec4(1.0, direction, 1.0, direction); }

vec4 as_fetched(vec4 pair) { return choose(is_first_pass != 0, conjugated(pair), pair); }

uvec4 as_stored(vec4 pair) {
    return bits_of(choose(is_last_pass != 0, pair * conjugated(vec4(float_of(scale))), pair));
}

// `quotient` and `rest` for a distance in the array, which is most often a power of two.
int steps_in(int count, uvec4 apart) {
    return choose(steps_are_powers_of_two != 0, count >> apart.z, quotient(count, apart));
}

int place_in_step(int count, uvec4 apart) {
    return choose(steps_are_powers_of_two != 0, count & int(apart.x - 1u), rest(count, apart));
}

// The index of a butterfly's first point, given `across`, or of its first result, given `stride`.
int first_point_of(int butterfly, uvec4 apart) {
    int place = place_in_step(butterfly, apart);
    return ((butterfly - place) << radix_bits) + place;
}

// A *phase* is a point's place in its sequence, as a share of 2^32. These are of both points of a texel.
uvec2 phases_of(int point) { return uvec2(point, point + starts_rows) * phase_step.x; }

// exp(-2 pi i phase / 2^32). This is quicker than a fetch from a table, and nearly as accurate: the nearest
// quarter of a turn comes off exactly, and the polynomials are within 6e-9 on what is left.
vec2 root_of(uint phase) {
    float x = float(int(phase << 2)) * (1.0 / 4294967296.0), square = x * x;
    float sine = x * (1.5707963 + square * (-0.64596164 + square * (0.079666995 - square * 0.0045737796)));
    float cosine =
        1.0 + square * (-1.2337005 + square * (0.25366864 + square * (square * 0.00089667854 - 0.020856503)));
    uint rounded = phase + 0x20000000u;
    vec2 root = mix(vec2(cosine, -sine), vec2(-sine, -cosine), bvec2((rounded & 0x40000000u) != 0u));
    return uintBitsToFloat(floatBitsToUint(root) ^ (rounded & 0x80000000u));
}

// Multiplies by exp(-2 pi i sixteenths / 16), for a constant below 8.
vec4 turned(vec4 pair, int sixteenths) {
    const vec2 roots[4] = vec2[4](vec2(1.0, 0.0), vec2(0.92387953, -0.38268343),
                                  vec2(0.70710678, -0.70710678), vec2(0.38268343, -0.92387953));
    if ((sixteenths & 3) != 0) pair = times(pair, roots[sixteenths & 3].xyxy);
    if (sixteenths >= 4) pair = vec4(pair.y, -pair.x, pair.w, -pair.z);
    return pair;
}

// An invocation *holds* up to 16 texels, evenly spaced along all of a sequence. The array is passed around,
// since SwiftShader takes a quarter longer over a pass if it is global.
const int held_count = 1 << held_bits;

// A loop of `at` over those, spelt out. SwiftShader unrolls no loop, and then takes five times as long.
// clang-format off
#define for_one(index, body) if (index < held_count) { int at = index; body; }
#define for_four(first, body) for_one(first, body) for_one(first + 1, body) for_one(first + 2, body) for_one(first + 3, body)
#define for_each_held(body) { for_four(0, body) for_four(4, body) for_four(8, body) for_four(12, body) }
// clang-format on

// A butterfly of radix 2.
void split_pair(inout vec4 first, inout vec4 second, int sixteenths) {
    vec4 difference = first - second;
    first += second;
    second = turned(difference, sixteenths);
}

// One for all points that are so far apart.
void split_level(inout vec4 held[held_count], int apart) {
    for_each_held(if ((at & apart) == 0)
                      split_pair(held[at], held[at | apart], (at & (apart - 1)) * 8 / apart));
}

// Where butterflies of so many levels leave what belongs in held[at].
int unordered_place(int at, int levels) {
    int q = at & ((1 << levels) - 1), reversed = (q & 1) << 3 | (q & 2) << 1 | (q & 4) >> 1 | q >> 3;
    return reversed * held_count / 16 + (at >> levels);
}

// Splits the sequence into 2^levels shorter ones, one for each frequency q modulo that number. Point m of
// sequence q ends in held[m * 2^levels + q].
void split(inout vec4 held[held_count], int levels) {
    if (levels > 0) split_level(held, held_count / 2);
    if (levels > 1) split_level(held, held_count / 4);
    if (levels > 2) split_level(held, held_count / 8);
    if (levels > 3) split_level(held, held_count / 16);
    vec4 unordered[held_count] = held;
    for_each_held(held[at] = unordered[unordered_place(at, levels)]);
}

vec4 roots_of(uvec2 phases) {
    return choose(starts_rows != 0, vec4(root_of(phases.x), root_of(phases.y)), root_of(phases.x).xyxy);
}

// Some powers of two roots. Each other one below 16 is a product of two.
struct Powers {
    vec4 once, twice, thrice, four, eight, twelve;
};

Powers powers_from(vec4 once, vec4 four, vec4 eight) {
    vec4 twice = times(once, once);
    return Powers(once, twice, times(once, twice), four, eight, times(four, eight));
}

Powers powers_of(uvec2 phases) {
    return powers_from(roots_of(phases), roots_of(4u * phases), roots_of(8u * phases));
}

// What a point of sequence q needs after `split`, unless the whole sequence was held. The powers are of the
// phases that held[0] had. A factor of 1 is left out.
vec4 twiddled(vec4 pair, int q, Powers powers) {
    vec4 low = choose((q & 3) == 1, powers.once, choose((q & 3) == 2, powers.twice, powers.thrice));
    vec4 high = choose(q < 8, powers.four, choose(q < 12, powers.eight, powers.twelve));
    vec4 root = choose(q < 4, low, choose((q & 3) == 0, high, times(high, low)));
    return choose(q == 0, pair, times(pair, root));
}

// Of two pairs, the first points or the second.
vec4 zipped(vec4 a, vec4 b, int which) {
    return choose((which & 1) == 0, vec4(a.xy, b.xy), vec4(a.zw, b.zw));
}

// Puts neighbouring frequencies side by side, as a row has them: those of the first points in even places of
// `held`.
void zip(inout vec4 held[held_count]) {
    vec4 before[held_count] = held;
    for_each_held(held[at] = zipped(before[at & ~1], before[at | 1], at));
}
