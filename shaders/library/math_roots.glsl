// inversesqrt, cbrt and hypot.

// GLSL asks of drivers the 2 ULP that OpenCL does.
float inversesqrt(float x) { return driver_inversesqrt(x); }

float rsqrt(float x) { return inversesqrt(x); }

// Halley's step from `root` towards the cube root of m, which triples the number of right bits.
static float refine_cube_root(float root, float m) {
    float cube = keep(root * root) * root;
    return root + keep(root * keep(m - cube) / (2.0 * cube + m));
}

float cbrt(float x) {
    int bits = normalise(magnitude(x));
    int third = (((exponent_of(bits) + 150) * 171) >> 9) - 50;  // The floor of a third of the exponent.
    float m = with_exponent(bits, exponent_of(bits) - 3 * third);
    // A float's bits are nearly its logarithm, so a third of them is within 6% of the root.
    float guess = intBitsToFloat(int(one_bits) + ((floatBitsToInt(m) - int(one_bits)) >> 8) * 85);
    float root = refine_cube_root(head(refine_cube_root(guess, m)), m);
    return is_finite_and_not_zero(x) ? copysign(intBitsToFloat(floatBitsToInt(root) + (third << 23)), x) : x;
}

// The sides are scaled so that the longer is near 1. An infinite side wins over a NaN, as in C.
float hypot(float x, float y) {
    int longer = normalise(max(magnitude(x), magnitude(y)));
    int shorter = normalise(min(magnitude(x), magnitude(y)));
    float a = with_exponent(longer, 0);
    float b = with_exponent(shorter, max(exponent_of(shorter) - exponent_of(longer), -30));
    vec2 root = long_root(keep(a * a + b * b));
    uint bits = times_power_of_two(root.x + root.y, exponent_of(longer));
    return isinf(x) || isinf(y) ? uintBitsToFloat(infinity_bits) : unless_nan(isunordered(x, y), bits);
}
