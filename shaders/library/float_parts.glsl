// The functions that take a float apart or put one together. All are exact for denormals too.

static bool is_finite_and_not_zero(float x) { return magnitude(x) - 1u < infinity_bits - 1u; }

// The bits of the float nearest to guarded * 2^(exponent - 30), with ties to even. Bit 30 is the top one of
// `guarded`, and its last bit is set if anything was lost below it.
static uint nearest_float(uint guarded, int exponent) {
    int lost = clamp(-126 - exponent, 0, 31);  // A denormal has fewer bits.
    uint kept = (guarded >> lost) | min(guarded << 1 << (31 - lost), 1u);
    uint rounded = lost == 31 ? 0u : (kept + 0x3Fu + ((kept >> 7) & 1u)) >> 7;
    return exponent > 127 ? infinity_bits : rounded + (uint(max(exponent + 126, 0)) << 23);
}

float copysign(float x, float y) { return uintBitsToFloat(magnitude(x) | sign_of(y)); }

float frexp(float x, out int exponent) {
    int bits = normalise(magnitude(x));
    bool ordinary = is_finite_and_not_zero(x);
    exponent = ordinary ? exponent_of(bits) + 1 : 0;
    return ordinary ? copysign(with_exponent(bits, -1), x) : x;
}

float ldexp(float x, int exponent) {
    int bits = normalise(magnitude(x));
    uint scaled =
        nearest_float(uint(significand_of(bits)) << 7, exponent_of(bits) + clamp(exponent, -300, 300));
    return is_finite_and_not_zero(x) ? uintBitsToFloat(scaled | sign_of(x)) : x;
}

float scalbn(float x, int exponent) { return ldexp(x, exponent); }

// The least int for 0, and the greatest for an infinity or a NaN.
int ilogb(float x) {
    int exponent = isfinite(x) ? exponent_of(normalise(magnitude(x))) : 0x7FFFFFFF;
    return magnitude(x) == 0u ? int(sign_bit) : exponent;
}

float logb(float x) {
    uint bits = isfinite(x) ? floatBitsToUint(float(exponent_of(normalise(magnitude(x))))) : magnitude(x);
    return uintBitsToFloat(magnitude(x) == 0u ? infinity_bits | sign_bit : bits);
}

// An int that is ordered as the floats are, and is 0 for both zeros.
static int rank_of(float x) { return signbit(x) ? -int(magnitude(x)) : int(magnitude(x)); }

float nextafter(float x, float towards) {
    int from = rank_of(x);
    int to = rank_of(towards);
    int next = from < to ? from + 1 : from - 1;
    uint bits = uint(abs(next)) | sign_of(from == 0 ? towards : x);
    return unless_nan(isnan(x) || isnan(towards), from == to ? floatBitsToUint(towards) : bits);
}
