// The type f64, an IEEE 754 double in two words, with its comparisons and conversions.
//
// Nothing here or in f64_arithmetic.glsl loops, which would count against llvmpipe's budget, or uses ?: on
// a struct, which WebGL refuses. Special values are chosen last, over whatever the usual path made of them.

// A struct, so that `a + b` does not compile. It is inside another because NVIDIA (580) converts a struct to
// its first member in float(a) or bool(a), though not through two. The low word is first.
#define fragpu_words fragpu_box.fragpu_pair
struct fragpu_f64_box {
    uvec2 fragpu_pair;
};
struct f64 {
    fragpu_f64_box fragpu_box;
};
#define fragpu_f64_of(words) f64(fragpu_f64_box(words))

#define fragpu_f64_infinity uvec2(0u, 0x7FF00000u)

#define fragpu_f64_nan uvec2(0u, 0x7FF80000u)

uint fragpu_f64_sign(f64 a) { return a.fragpu_words.y & fragpu_sign_bit; }

// The bits of |a|. They are ordered as the numbers are, with every NaN above infinity.
uvec2 fragpu_f64_magnitude(f64 a) { return a.fragpu_words & uvec2(0xFFFFFFFFu, 0x7FFFFFFFu); }

f64 fragpu_f64_signed(uint sign_bit, uvec2 magnitude) {
    return fragpu_f64_of(magnitude | uvec2(0u, sign_bit));
}

// The exponent field: 0 for zeros and denormals, and 2047 for infinities and NaNs.
int fragpu_f64_field(f64 a) { return int(a.fragpu_words.y >> 20) & 0x7FF; }

// One word that tells the kinds of number apart: 0 for zero, 0x7FF00000 for infinity, and more for a NaN.
uint fragpu_f64_kind(f64 a) { return fragpu_f64_magnitude(a).y | min(a.fragpu_words.x, 1u); }

bool fragpu_f64_is_zero(f64 a) { return fragpu_f64_kind(a) == 0u; }

bool fragpu_lib_f64_isinf(f64 a) { return fragpu_f64_kind(a) == 0x7FF00000u; }

bool fragpu_lib_f64_isnan(f64 a) { return fragpu_f64_kind(a) > 0x7FF00000u; }

bool fragpu_f64_unordered(f64 a, f64 b) { return max(fragpu_f64_kind(a), fragpu_f64_kind(b)) > 0x7FF00000u; }

f64 fragpu_lib_f64_neg(f64 a) { return fragpu_f64_of(a.fragpu_words ^ uvec2(0u, fragpu_sign_bit)); }

f64 fragpu_lib_f64_abs(f64 a) { return fragpu_f64_of(fragpu_f64_magnitude(a)); }

f64 fragpu_lib_f64_select(bool first, f64 a, f64 b) {
    return fragpu_f64_of(first ? a.fragpu_words : b.fragpu_words);
}

// A u64 that is ordered as the numbers are, and the same for both zeros.
uvec2 fragpu_f64_rank(f64 a) {
    uvec2 middle = uvec2(0u, fragpu_sign_bit);
    uvec2 below = fragpu_u64_sub(middle, fragpu_f64_magnitude(a));
    return fragpu_f64_sign(a) == 0u ? a.fragpu_words | middle : below;
}

bool fragpu_lib_f64_eq(f64 a, f64 b) {
    bool same = fragpu_f64_rank(a) == fragpu_f64_rank(b);
    return !fragpu_f64_unordered(a, b) && same;
}

bool fragpu_lib_f64_ne(f64 a, f64 b) { return !fragpu_lib_f64_eq(a, b); }

bool fragpu_lib_f64_lt(f64 a, f64 b) {
    bool below = fragpu_u64_less(fragpu_f64_rank(a), fragpu_f64_rank(b));
    return !fragpu_f64_unordered(a, b) && below;
}

bool fragpu_lib_f64_le(f64 a, f64 b) {
    bool above = fragpu_u64_less(fragpu_f64_rank(b), fragpu_f64_rank(a));
    return !fragpu_f64_unordered(a, b) && !above;
}

bool fragpu_lib_f64_gt(f64 a, f64 b) { return fragpu_lib_f64_lt(b, a); }

bool fragpu_lib_f64_ge(f64 a, f64 b) { return fragpu_lib_f64_le(b, a); }

// The bits of whole * 2^power, which is 0 or a normal number.
uvec2 fragpu_f64_scaled(uint whole, int power) {
    int top = fragpu_top_bit(whole | 1u);
    uvec2 bits = fragpu_u64_left(uvec2(whole, 0u), 52 - top) + uvec2(0u, uint(1022 + top + power) << 20);
    return whole == 0u ? uvec2(0u) : bits;
}

f64 fragpu_lib_to_f64(float x) {
    int field = int(fragpu_magnitude(x) >> 23);
    uint fraction = floatBitsToUint(x) & 0x007FFFFFu;
    uvec2 finite = fragpu_f64_scaled(fraction | (field == 0 ? 0u : 0x00800000u), max(field, 1) - 150);
    uvec2 special = fraction == 0u ? fragpu_f64_infinity : fragpu_f64_nan;
    return fragpu_f64_signed(fragpu_sign(x), field == 255 ? special : finite);
}
f64 fragpu_lib_to_f64(uint x) { return fragpu_f64_of(fragpu_f64_scaled(x, 0)); }
f64 fragpu_lib_to_f64(int x) {
    return fragpu_f64_signed(uint(x) & fragpu_sign_bit, fragpu_f64_scaled(x < 0 ? 0u - uint(x) : uint(x), 0));
}

// The first 32 bits of a normal number's significand.
uint fragpu_f64_head(f64 a) { return fragpu_u64_right(a.fragpu_words, 21).x | 0x80000000u; }

float fragpu_lib_f64_to_float(f64 a) {
    int field = fragpu_f64_field(a) - (1023 - 127);
    uvec2 significand = uvec2(fragpu_f64_head(a) | min(a.fragpu_words.x << 11, 1u), 0u);
    uint guarded = fragpu_u64_right_sticky(significand, 1 + max(1 - field, 0)).x;  // With 7 more bits.
    uint rounded = (guarded + 0x3Fu + ((guarded >> 7) & 1u)) >> 7;
    uint bits = field > 254 ? fragpu_infinity_bits : rounded + (uint(max(field, 1) - 1) << 23);
    return fragpu_unless_nan(fragpu_lib_f64_isnan(a), bits | fragpu_f64_sign(a));
}

// The whole part of |a|, or the largest uint if that is less. A NaN gives 0.
uint fragpu_f64_whole(f64 a) {
    int power = fragpu_f64_field(a) - 1023;
    uint whole = fragpu_f64_head(a) >> (31 - clamp(power, 0, 31));
    whole = power > 31 ? 0xFFFFFFFFu : whole;
    return fragpu_lib_f64_isnan(a) || power < 0 ? 0u : whole;
}

uint fragpu_lib_f64_to_uint(f64 a) {
    uint whole = fragpu_f64_whole(a);
    return fragpu_f64_sign(a) == 0u ? whole : 0u;
}

int fragpu_lib_f64_to_int(f64 a) {
    uint whole = fragpu_f64_whole(a);
    return int(fragpu_f64_sign(a) == 0u ? min(whole, 0x7FFFFFFFu) : 0u - min(whole, 0x80000000u));
}
