// What the functions of floats share.
//
// Drivers fuse and reorder arithmetic, flush denormals and assume that no float is a NaN. So special
// values are tested and made as bits, and a step whose rounding matters is fenced by keep().
//
// Each polynomial minimises the worst relative error of its function over the stated interval. It was
// fitted by Lawson's reweighted least squares on 1,000 Chebyshev nodes; the coefficients were rounded
// to floats one at a time from the lowest, and the rest fitted again after each.

const uint sign_bit = 0x80000000u;
const uint one_bits = 0x3F800000u;
const uint infinity_bits = 0x7F800000u;
const uint nan_bits = 0x7FC00000u;

// The bits of |x|. They are ordered as the numbers are, with every NaN above infinity.
static uint magnitude(float x) { return floatBitsToUint(x) & 0x7FFFFFFFu; }

static uint sign_of(float x) { return floatBitsToUint(x) & sign_bit; }

// The last step of a function: `bits` as a float, unless the result is a NaN.
static float unless_nan(bool nan, uint bits) { return uintBitsToFloat(nan ? nan_bits : bits); }

// The first 12 significant bits of x. The product of two heads is exact, and so is x less its head.
static float head(float x) { return uintBitsToFloat(floatBitsToUint(x) & 0xFFFFF000u); }

// x with its magnitude cut to `limit`, be it an infinity or a NaN.
static float limit(float x, float limit) {
    return uintBitsToFloat(min(magnitude(x), floatBitsToUint(limit)) | sign_of(x));
}

// The last step of an odd function that is x near 0, given its value at |x|.
static float odd(float x, float value, bool nan) {
    bool tiny = magnitude(x) < 0x39000000u;  // 2^-13
    return unless_nan(nan, tiny ? floatBitsToUint(x) : floatBitsToUint(value) ^ sign_of(x));
}

// a / (b.x + b.y) as a head and a tail, good to 2^-32 however roughly the driver divides. b.x is a head.
static vec2 long_quotient(float a, vec2 b) {
    float reciprocal = 1.0 / keep(b.x + b.y);
    float head = head(a * reciprocal);
    float rest = keep(a - head * b.x) - head * b.y;
    return vec2(head, keep(rest * reciprocal));
}

// a / b to half an ULP, where GLSL allows 2.5. Both are far from the ends of the range.
static float divide(float a, float b) {
    float head = head(b);
    vec2 quotient = long_quotient(a, vec2(head, keep(b - head)));
    return quotient.x + quotient.y;
}

// The square root of z >= 0 as a head and a tail, which corrects the driver's root too.
static vec2 long_root(float z) {
    float root = sqrt(z);
    float head = head(root);
    return vec2(head, keep(z - head * head) / driver_max(root + head, 1e-10));
}

// A denormal's bits as they would be if the exponent field could go below 1. Others stay as they are.
static int normalise(uint magnitude) {
    return magnitude < 0x00800000u ? floatBitsToInt(float(int(magnitude))) - (149 << 23) : int(magnitude);
}

// A normal or normalised float is significand_of(bits) * 2^(exponent_of(bits) - 23).
static int significand_of(int bits) { return (bits & 0x007FFFFF) | 0x00800000; }

static int exponent_of(int bits) { return (bits >> 23) - 127; }

// The float that has the significand of `bits`, and an exponent from -126 to 127.
static float with_exponent(int bits, int exponent) {
    return intBitsToFloat((bits & 0x007FFFFF) | ((exponent + 127) << 23));
}

// The bits of x * 2^n for a positive normal x. They overflow to infinity, and underflow gradually.
static uint times_power_of_two(float x, int n) {
    int bits = floatBitsToInt(x);
    int exponent = (bits >> 23) + n;
    int fraction = bits & 0x007FFFFF;
    int denormal = (((fraction | 0x00800000) >> clamp(-exponent, 0, 31)) + 1) >> 1;
    int normal = (exponent << 23) | fraction;
    return exponent > 254 ? infinity_bits : uint(exponent > 0 ? normal : denormal);
}
