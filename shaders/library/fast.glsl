// What Math::fast calls in place of the function that has the rest of the name.

static float fast_sin(float x) { return driver_sin(x); }
static float fast_cos(float x) { return driver_cos(x); }
static float fast_tan(float x) { return driver_tan(x); }
static float fast_asin(float x) { return driver_asin(x); }
static float fast_acos(float x) { return driver_acos(x); }
static float fast_atan(float x) { return driver_atan(x); }
static float fast_atan(float y, float x) { return driver_atan(y, x); }
static float fast_atan2(float y, float x) { return driver_atan(y, x); }

static float fast_sinh(float x) { return driver_sinh(x); }
static float fast_cosh(float x) { return driver_cosh(x); }
static float fast_tanh(float x) { return driver_tanh(x); }
static float fast_asinh(float x) { return driver_asinh(x); }
static float fast_acosh(float x) { return driver_acosh(x); }
static float fast_atanh(float x) { return driver_atanh(x); }

static float fast_exp(float x) { return driver_exp(x); }
static float fast_exp2(float x) { return driver_exp2(x); }
static float fast_exp10(float x) { return driver_exp2(x * 3.321928); }
static float fast_log(float x) { return driver_log(x); }
static float fast_log2(float x) { return driver_log2(x); }
static float fast_log10(float x) { return driver_log2(x) * 0.30103; }
static float fast_pow(float x, float y) { return driver_pow(x, y); }

static float fast_min(float a, float b) { return driver_min(a, b); }
static float fast_max(float a, float b) { return driver_max(a, b); }
static float fast_fmin(float a, float b) { return driver_min(a, b); }
static float fast_fmax(float a, float b) { return driver_max(a, b); }
static float fast_clamp(float x, float lowest, float highest) {
    return driver_min(driver_max(x, lowest), highest);
}

static real fast_mod(real x, real y) { return x - y * floor(x / y); }
static real fast_fmod(real x, real y) { return x - y * trunc(x / y); }
static real fast_fma(real a, real b, real c) { return a * b + c; }

static real fast_sqrt(real x) { return rough_sqrt(x); }
