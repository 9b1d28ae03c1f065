// OpenCL C's lengths and directions. A vector is first scaled until its longest side is near 1, so that no
// square overflows or vanishes.

// The exponent of x, cut so that 2 to it and to its opposite are both normal.
static int octave_of(float x) { return clamp(exponent_of(int(magnitude(x))), -125, 125); }

static int octave_of(double x) { return clamp(exponent_field(x) - 1023, -1021, 1021); }

static float add_to_exponent(float x, int n) { return intBitsToFloat(floatBitsToInt(x) + (n << 23)); }

static realN near_one(realN v, out int octave) {
    octave = octave_of(v[0]);
    for (int k = 1; k < v.length(); ++k) octave = max(octave, octave_of(v[k]));
    return keep(v * add_to_exponent(real(1), -octave));
}

static real cl_length(realN v) {
    int octave;
    real size = keep(length(near_one(v, octave)));
    return size * add_to_exponent(real(1), octave);
}

static real cl_distance(realN a, realN b) { return cl_length(keep(a - b)); }

// What a side counts for beside an infinite one.
static real beside_infinity(real x) { return isnan(x) ? x : copysign(real(isinf(x)), x); }

static realN cl_normalize(realN v) {
    int octave;
    realN scaled = near_one(any(isinf(v)) ? beside_infinity(v) : v, octave);
    real size = length(scaled);
    return size == 0.0 ? v : scaled / size;
}

static real cl_fast_length(realN v) { return length(v); }

static real cl_fast_distance(realN a, realN b) { return distance(a, b); }

static realN cl_fast_normalize(realN v) {
    real square = dot(v, v);
    return square == 0.0 ? v : v * inversesqrt(square);
}
