// OpenCL C's pown, rootn and powr.

// The last step of x^n or x^(1 / n), given its size for a finite x that is not 0.
static real signed_power(real x, int n, real size) {
    real extreme = (x == 0.0) == (n < 0) ? real(INFINITY) : real(0);
    return isnan(x) ? x : negated_if(signbit(x) && (n & 1) != 0, x == 0.0 || isinf(x) ? extreme : size);
}

// A float cannot hold every int, but it can hold both parts of one.
static real whole_power(real x, int n) {
    real y = real(n);
    real rest = keep(keep(real(n & ~255) - head(y)) + real(n & 255));
    return n == 0 ? real(1) : signed_power(x, n, unless_nan(false, long_power(x, y, rest)));
}

// Small enough to be inlined, so that a constant n of 2 leaves only the product.
static real cl_pown(real x, int n) { return n == 2 ? x * x : whole_power(x, n); }

static real cl_rootn(real x, int n) {
    real y = keep(1.0 / real(n));
    real rest = keep(keep(1.0 - keep(head(y) * real(n))) * y);
    bool nan = n == 0 || ((n & 1) == 0 && x < 0.0);
    return nan ? real(NAN) : signed_power(x, n, unless_nan(false, long_power(x, y, rest)));
}

static real cl_powr(real x, real y) {
    bool is_open = y == 0.0 ? x == 0.0 || isinf(x) : x == 1.0 && isinf(y);
    return isunordered(x, y) || x < 0.0 || is_open ? real(NAN) : pow(abs(x), y);
}

static float fast_cl_powr(float x, float y) { return driver_pow(x, y); }

// Even relaxed maths takes a negative base to a whole power, which the driver's function does not.
static real cl_pow(real x, real y) { return pow(x, y); }

static float fast_cl_pow(float x, float y) {
    float power = negated_if(x < 0.0 && fract(y * 0.5) != 0.0, driver_pow(abs(x), y));
    return y == 2.0 ? x * x : y == 0.0 ? 1.0 : power;
}
