// OpenCL C's lengths and directions, where they differ from GLSL's.

// What a side counts for beside an infinite one.
static real beside_infinity(real x) { return isnan(x) ? x : copysign(real(isinf(x)), x); }

static realN cl_normalize(realN v) {
    int octave;
    realN scaled = near_one(any(isinf(v)) ? beside_infinity(v) : v, octave);
    real size = fast_length(scaled);
    return size == 0.0 ? v : scaled / size;
}

static real cl_fast_length(realN v) { return fast_length(v); }

static real cl_fast_distance(realN a, realN b) { return fast_distance(a, b); }

static realN cl_fast_normalize(realN v) {
    real square = dot(v, v);
    return square == 0.0 ? v : v * inversesqrt(square);
}
