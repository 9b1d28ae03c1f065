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
    return bits_of(choose(is_last_pass != 0, conjugated(pair) * float_of(scale), pair));
}

// The index of a butterfly's first point, given `across`, or of its first result, given `stride`.
int first_point_of(int butterfly, uvec4 apart) {
    int place = rest(butterfly, apart);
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

// Up to 16 texels, evenly spaced along all of a sequence.
const int held_count = 1 << held_bits;
vec4 held[held_count];

// A loop of `at` over those, spelt out. SwiftShader unrolls no loop, and then takes five times as long.
// clang-format off
#define for_one(index, body) if (index < held_count) { int at = index; body; }
#define for_four(first, body) for_one(first, body) for_one(first + 1, body) for_one(first + 2, body) for_one(first + 3, body)
#define for_each_held(body) { for_four(0, body) for_four(4, body) for_four(8, body) for_four(12, body) }
// clang-format on

// A butterfly of radix 2, if held[at] is the first of one whose points are so far apart.
void split_pair(int at, int apart) {
    if ((at & apart) == 0) {
        vec4 first = held[at], second = held[at | apart];
        held[at] = first + second;
        held[at | apart] = turned(first - second, (at & (apart - 1)) * 8 / apart);
    }
}

// Where butterflies of so many levels leave what belongs in held[at].
int unordered_place(int at, int levels) {
    int q = at & ((1 << levels) - 1), reversed = (q & 1) << 3 | (q & 2) << 1 | (q & 4) >> 1 | q >> 3;
    return reversed * held_count / 16 + (at >> levels);
}

// Splits the sequence into 2^levels shorter ones, one for each frequency q modulo that number. Point m of
// sequence q ends in held[m * 2^levels + q].
void split(int levels) {
    if (levels > 0) for_each_held(split_pair(at, held_count / 2));
    if (levels > 1) for_each_held(split_pair(at, held_count / 4));
    if (levels > 2) for_each_held(split_pair(at, held_count / 8));
    if (levels > 3) for_each_held(split_pair(at, held_count / 16));
    vec4 unordered[held_count] = held;
    for_each_held(held[at] = unordered[unordered_place(at, levels)]);
}

vec4 roots_of(uvec2 phases) { return vec4(root_of(phases.x), root_of(phases.y)); }

// Multiplies by a root to the power q, given its powers q % 4 and q - q % 4. A factor of 1 is left out.
vec4 times_power(vec4 pair, int q, vec4 low, vec4 high) {
    vec4 root = choose(q < 4, low, choose((q & 3) == 0, high, times(high, low)));
    return choose(q == 0, pair, times(pair, root));
}

// What must follow `split` unless the whole sequence was held. `phases` are those that held[0] had.
void twiddle(int levels, uvec2 phases) {
    const vec4 one = vec4(1.0, 0.0, 1.0, 0.0);
    vec4 once = roots_of(phases), twice = times(once, once);
    vec4 four = roots_of(4u * phases), eight = roots_of(8u * phases);
    vec4 fine[4] = vec4[4](one, once, twice, times(once, twice));
    vec4 coarse[4] = vec4[4](one, four, eight, times(four, eight));
    int last = (1 << levels) - 1;
    for_each_held(held[at] = times_power(held[at], at & last, fine[at & last & 3], coarse[(at & last) >> 2]));
}

// Of two pairs, the first points or the second.
vec4 zipped(vec4 a, vec4 b, int which) {
    return choose((which & 1) == 0, vec4(a.xy, b.xy), vec4(a.zw, b.zw));
}

// Puts neighbouring frequencies side by side, as a row has them: those of the first points in even places of
// `held`.
void zip() {
    vec4 before[held_count] = held;
    for_each_held(held[at] = zipped(before[at & ~1], before[at | 1], at));
}
