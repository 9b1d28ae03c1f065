// mod, fmod, remainder and remquo, exact however large the quotient is, and without a loop.

// a * b, less the multiple of m that is nearest by an estimate in floats; m has 24 bits. Both products wrap,
// but their difference is small, so it is exact. Even with a division 2.5 ULP off, the result is at most
// m / 2 + 10 * |a * b| / 2^24 in size.
static int product_modulo(int a, int b, int m) {
    return a * b - int(floor(float(a) * float(b) * (1.0 / float(m)) + 0.5)) * m;
}

// significand * 2^shift modulo m, for a shift up to 255, by squaring 2^(shift / 8) three times.
// A product with 1 brings a number back to about m / 2, before the next product could outgrow an int.
static int shifted_modulo(int significand, int shift, int m) {
    int power = product_modulo(1 << ((shift >> 3) & 31), 1, m);
    power = product_modulo(power, power, m);
    power = product_modulo(product_modulo(power, power, m), 1, m);
    power = product_modulo(power, power, m);
    int start = product_modulo(significand << (shift & 7), 1, m);
    int rest = product_modulo(product_modulo(start, power, m), 1, m);
    return rest < 0 ? rest + m : rest;
}

// count * 2^-24 times the power of two at or below |y|. A denormal result may be flushed.
static float in_half_places_of(int count, float y) {
    return keep(float(count) * 5.9604645e-8) * uintBitsToFloat(floatBitsToUint(y) & infinity_bits);
}

// x modulo y, for a finite |x| >= y > 0.
static float general_modulo(float x, float y) {
    int above = int(magnitude(x));
    int below = floatBitsToInt(y);
    int significand = signbit(x) ? -significand_of(above) : significand_of(above);
    int rest = shifted_modulo(significand, (above >> 23) - (below >> 23), significand_of(below));
    return in_half_places_of(rest << 1, y);
}

// The bits of x modulo |y|, from 0 to |y|. A constant y leaves only one of the two methods.
static uint modulo(float x, float y) {
    float size = uintBitsToFloat(magnitude(y));
    // For a power of two from 1 to 2^63, the plain formula is exact.
    bool binary = ((magnitude(y) - one_bits) & 0xE07FFFFFu) == 0u;
    float plain = x - size * floor(x * uintBitsToFloat(2u * one_bits - magnitude(y)));
    float near = floatBitsToUint(x) > sign_bit ? x + size : x;
    return magnitude(magnitude(x) < magnitude(y) ? near : binary ? plain : general_modulo(x, size));
}

static bool has_no_remainder(float x, float y) { return !isfinite(x) || isnan(y) || magnitude(y) == 0u; }

// Has the sign of x.
float fmod(float x, float y) {
    return unless_nan(has_no_remainder(x, y), modulo(uintBitsToFloat(magnitude(x)), y) | sign_of(x));
}

// Has the sign of y. It rounds only where x is the smaller and has the other sign: mod(-1e-9, 1.0) is 1.
float mod(float x, float y) {
    float turned = keep(uintBitsToFloat(floatBitsToUint(x) ^ sign_of(y)));
    return unless_nan(has_no_remainder(x, y), modulo(turned, y) | sign_of(y));
}

// x - n * y for the whole n nearest to x / y, with ties to even. `quotient` has n's sign and last 7 bits.
float remquo(float x, float y, out int quotient) {
    int above = normalise(magnitude(x));
    int below = normalise(magnitude(y));
    int shift = (above >> 23) - (below >> 23);
    int m = significand_of(below);

    // The last 7 bits of the quotient come from a division, in units of half the last place of y.
    int start = shift > 7 ? shifted_modulo(significand_of(above), shift - 7, m) : significand_of(above);
    uint dividend = uint(start) << clamp(shift + 1, 0, 8);
    uint whole = dividend / uint(2 * m);
    int rest = int(dividend - whole * uint(2 * m));
    bool up = rest + int(whole & 1u) > m;

    bool nan = has_no_remainder(x, y);
    bool small = shift < -1 || isinf(y);
    int last_bits = nan || small ? 0 : (int(whole) + int(up)) & 127;
    quotient = signbit(x) != signbit(y) ? -last_bits : last_bits;
    uint bits = floatBitsToUint(in_half_places_of(up ? rest - 2 * m : rest, y)) ^ sign_of(x);
    return unless_nan(nan, small ? floatBitsToUint(x) : bits);
}

float remainder(float x, float y) {
    int quotient;
    return remquo(x, y, quotient);
}
