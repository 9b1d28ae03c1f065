// What the language's operators and conversions mean where GLSL leaves them undefined. Each is small enough
// to be expanded in place, so a guard costs nothing where the operands' ranges decide it.

// Unsigned, so that INT_MIN needs no case of its own.
static uint unsigned_size(int a) { return a < 0 ? 0u - uint(a) : uint(a); }

// a == a / b * b + a % b always holds: a zero divisor gives 0 and a, and INT_MIN / -1 wraps.
static uint quotient_of(uint a, uint b) { return b == 0u ? 0u : unguarded_quotient(a, max(b, 1u)); }

static uint remainder_of(uint a, uint b) { return b == 0u ? a : unguarded_remainder(a, max(b, 1u)); }

static int quotient_of(int a, int b) {
    int size = int(quotient_of(unsigned_size(a), unsigned_size(b)));
    return (a < 0) != (b < 0) ? -size : size;
}

static int remainder_of(int a, int b) {
    int size = int(remainder_of(unsigned_size(a), unsigned_size(b)));
    return a < 0 ? -size : size;
}

int idiv(int a, int b) { return a / b; }

int irem(int a, int b) { return a % b; }

// Python's %, which has the divisor's sign.
int imod(int a, int b) {
    int rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// A count above 31 shifts every bit out, and a negative one is large as a uint.
static integer shifted_left(integer a, uint count) { return count < 32u ? a << (count & 31u) : integer(0); }

static uint shifted_right(uint a, uint count) { return count < 32u ? a >> (count & 31u) : 0u; }

static int shifted_right(int a, uint count) { return a >> min(count, 31u); }

// These saturate, and give 0 for a NaN. They test bits, so they hold under Math::fast too.
static int to_int(float x) {
    int end = isnan(x) ? 0 : floatBitsToInt(x) < 0 ? INT_MIN : INT_MAX;
    return magnitude(x) < floatBitsToUint(2147483648.0) ? int(x) : end;
}

static uint to_uint(float x) {
    uint bits = floatBitsToUint(x);
    return bits < floatBitsToUint(4294967296.0) ? uint(x) : bits <= floatBitsToUint(INFINITY) ? UINT_MAX : 0u;
}

static int to_int(double x) {
    int end = isnan(x) ? 0 : int(high_word(x)) < 0 ? INT_MIN : INT_MAX;
    return (high_word(x) & 0x7FFFFFFFu) < high_word(2147483648.0lf) ? int(x) : end;
}

static uint to_uint(double x) {
    uint end = isnan(x) || int(high_word(x)) < 0 ? 0u : UINT_MAX;
    return high_word(x) < high_word(4294967296.0lf) ? uint(x) : end;
}

// SwiftShader rounds a large uint twice. Halving it, with its last bit sticky, leaves one rounding.
static float to_float(uint x) {
    bool is_small = x < 0x80000000u;
    return float(int(is_small ? x : (x >> 1) | (x & 1u))) * (is_small ? 1.0 : 2.0);
}

// sample() is a NaN at a position that is one, so any index will do there.
static int sampled_index(float whole) {
    return int(driver_min(driver_max(whole, -2147483648.0), 2147483520.0));
}

// What sample() gives between two elements. At the first, the second cannot matter even if it is a NaN.
static real blended(real first, real second, real share) {
    return share == 0.0 ? first : first * (1.0 - share) + second * share;
}

// A GPU multiplies by a reciprocal, so that even an exact quotient can be a unit off. With a fused operation,
// the remainder is exact, and mends that.
static float quotient_of(float a, float b) {
    float rough = a / b;
    float mended = driver_fma(driver_fma(-b, rough, a), 1.0 / b, rough);
    return driver_fuses && abs(mended) > 0.0 && abs(mended) <= FLT_MAX ? mended : rough;
}

// The same cure for a square root. It gives a NaN at 0 and at infinity, which need none.
static real mended_sqrt(real x) {
    real rough = rough_sqrt(x);
    real mended = driver_fma(driver_fma(-rough, rough, x), 0.5 / rough, rough);
    return mended > 0.0 ? mended : rough;
}

float sqrt(float x) { return driver_fuses ? mended_sqrt(x) : rough_sqrt(x); }

double sqrt(double x) { return driver_fuses && !doubles_are_soft ? mended_sqrt(x) : rough_sqrt(x); }
