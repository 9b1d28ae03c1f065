// The geometric functions. For a length, a vector is first scaled until its longest side is near 1, so that
// no square overflows or vanishes.

real dot(realN a, realN b) {
    real sum = a[0] * b[0];
    for (int k = 1; k < a.length(); ++k) sum += a[k] * b[k];
    return sum;
}

real3 cross(real3 a, real3 b) { return a.yzx * b.zxy - b.yzx * a.zxy; }

static real fast_length(realN v) { return v.length() == 1 ? abs(v[0]) : sqrt(dot(v, v)); }

static real fast_distance(realN a, realN b) { return fast_length(a - b); }

static realN fast_normalize(realN v) { return v / fast_length(v); }

// The exponent of x, cut so that 2 to it and to its opposite are both normal.
static int octave_of(float x) { return clamp(exponent_of(int(magnitude(x))), -125, 125); }

static int octave_of(double x) { return clamp(exponent_field(x) - 1023, -1021, 1021); }

static float add_to_exponent(float x, int n) { return intBitsToFloat(floatBitsToInt(x) + (n << 23)); }

static realN near_one(realN v, out int octave) {
    octave = octave_of(v[0]);
    for (int k = 1; k < v.length(); ++k) octave = max(octave, octave_of(v[k]));
    return keep(v * add_to_exponent(real(1), -octave));
}

real length(realN v) {
    int octave;
    real size = keep(fast_length(near_one(v, octave)));
    return v.length() == 1 ? abs(v[0]) : size * add_to_exponent(real(1), octave);
}

real distance(realN a, realN b) { return length(keep(a - b)); }

realN normalize(realN v) {
    int octave;
    return fast_normalize(near_one(v, octave));
}

realN faceforward(realN normal, realN incident, realN reference) {
    return dot(reference, incident) < 0.0 ? normal : -normal;
}

realN reflect(realN incident, realN normal) { return incident - 2.0 * dot(normal, incident) * normal; }

// Zero where the ray is wholly reflected.
realN refract(realN incident, realN normal, real ratio) {
    real along = dot(normal, incident);
    real square = 1.0 - ratio * ratio * (1.0 - along * along);
    return square < 0.0 ? realN(0) : ratio * incident - (ratio * along + sqrt(square)) * normal;
}
