// int64 and uint64, with the rules of the 32-bit integers. The front end calls `pair_add` for `+`, and so on.

static uvec2 words(integer64 a) { return uvec2(a.low, a.high); }

static uint64 unsigned_of(uvec2 words) { return uint64(words.x, words.y); }

static bool is_negative(int64 a) { return int(a.high) < 0; }

static bool is_negative(uint64 a) { return false; }

static uint64 unsigned_size(integer64 a) { return uint64(is_negative(a) ? -a : a); }

static integer64 pair_add(integer64 a, integer64 b) {
    return integer64(unsigned_of(u64_add(words(a), words(b))));
}

static integer64 pair_subtract(integer64 a, integer64 b) {
    return integer64(unsigned_of(u64_sub(words(a), words(b))));
}

static integer64 pair_multiply(integer64 a, integer64 b) {
    return integer64(unsigned_of(u64_mul(words(a), words(b))));
}

static integer64 pair_negate(integer64 a) { return integer64(0) - a; }

static integer64 pair_and(integer64 a, integer64 b) { return integer64(a.low & b.low, a.high & b.high); }

static integer64 pair_or(integer64 a, integer64 b) { return integer64(a.low | b.low, a.high | b.high); }

static integer64 pair_xor(integer64 a, integer64 b) { return integer64(a.low ^ b.low, a.high ^ b.high); }

static integer64 pair_not(integer64 a) { return integer64(~a.low, ~a.high); }

static bool pair_less(integer64 a, integer64 b) {
    return is_negative(a) == is_negative(b) ? u64_less(words(a), words(b)) : is_negative(a);
}

static integer64 pair_shift_left(integer64 a, uint64 count) {
    return count < 64u ? integer64(unsigned_of(u64_left(words(a), int(count.low & 63u)))) : integer64(0);
}

static integer64 pair_shift_right(integer64 a, uint64 count) {
    uvec2 signs = uvec2(is_negative(a) ? ~0u : 0u);
    uvec2 moved = count < 64u ? u64_right(words(a) ^ signs, int(count.low & 63u)) : uvec2(0u);
    return integer64(unsigned_of(moved ^ signs));
}

// Takes the next 28 bits of a quotient, or a little less, out of `rest`. 1 / divisor is just above
// inverse * 2^(zeros - 95).
static uvec2 partial_quotient(inout uvec2 rest, uvec2 divisor, uint inverse, int zeros) {
    uvec2 product = u64_add(wide_product(rest.y, inverse).yx, uvec2(high_product(rest.x, inverse), 0u));
    uvec2 part = u64_right(product, 63 - zeros);
    rest = u64_sub(rest, u64_mul(part, divisor));
    return part;
}

// Three partial quotients fall short by at most 1. There is no loop for a driver to cut.
static uint64 divided(uint64 dividend, uint64 divisor, out uint64 remainder) {
    uvec2 rest = words(dividend), by = words(divisor);
    int zeros = u64_leading_zeros(by);
    uint inverse = reciprocal(u64_left(by, zeros).y);
    uvec2 quotient = partial_quotient(rest, by, inverse, zeros);
    quotient = u64_add(quotient, partial_quotient(rest, by, inverse, zeros));
    quotient = u64_add(quotient, partial_quotient(rest, by, inverse, zeros));
    correct_estimate(quotient, rest, by);
    remainder = unsigned_of(rest);
    return divisor == 0u ? uint64(0) : unsigned_of(quotient);
}

static integer64 pair_divide(integer64 a, integer64 b) {
    uint64 rest;
    integer64 size = integer64(divided(unsigned_size(a), unsigned_size(b), rest));
    return is_negative(a) != is_negative(b) ? -size : size;
}

static integer64 pair_remainder(integer64 a, integer64 b) {
    uint64 rest;
    divided(unsigned_size(a), unsigned_size(b), rest);
    return integer64(is_negative(a) ? -rest : rest);
}

integer64 idiv(integer64 a, integer64 b) { return a / b; }

integer64 irem(integer64 a, integer64 b) { return a % b; }

integer64 imod(integer64 a, integer64 b) {
    integer64 rest = a % b;
    return rest != 0 && is_negative(rest) != is_negative(b) ? rest + b : rest;
}

integer64 abs(integer64 a) { return integer64(unsigned_size(a)); }

integer64 sign(integer64 a) { return integer64(is_negative(a) ? -1 : int(a != 0)); }

integer64 min(integer64 a, integer64 b) { return b < a ? b : a; }

integer64 max(integer64 a, integer64 b) { return a < b ? b : a; }

integer64 clamp(integer64 a, integer64 least, integer64 most) { return min(max(a, least), most); }

static int nearest_int(integer64 a) {
    return int(is_negative(a) ? max(a, integer64(INT_MIN)) : min(a, integer64(INT_MAX)));
}

// The first 31 bits, with the last set if any later one is, round as the whole would.
static float nearest_float(integer64 a) {
    uvec2 size = words(unsigned_size(a));
    int zeros = u64_leading_zeros(size);
    uint leading = u64_right_sticky(u64_left(size, zeros), 33).x;
    float found = float(int(leading)) * intBitsToFloat((127 + 33 - zeros) << 23);
    return is_negative(a) ? -found : found;
}

// Where doubles are emulated, the bits cost far less to make than the two operators would.
static double nearest_double(integer64 a) {
    uvec2 size = words(unsigned_size(a));
    int zeros = u64_leading_zeros(size);
    uvec2 bits = round_guarded(1023 + 63 - zeros, u64_right_sticky(u64_left(size, zeros), 1));
    double found = doubles_are_soft ? packDouble2x32(size == uvec2(0u) ? size : bits)
                                    : keep(double(size.y) * 4294967296.0lf) + double(size.x);
    return negated_if(is_negative(a), found);
}

// These saturate, and give 0 for a NaN.
static uint64 to_uint64(float x) {
    float high = floor(x * 2.3283064365386963e-10);  // 2^-32
    uint64 found = uint64(to_uint(keep(x) - keep(high * 4294967296.0)), to_uint(high));
    return isnan(x) || x < 1.0 ? uint64(0) : high < 4294967296.0 ? found : ~uint64(0);
}

static uint64 to_uint64(double x) {
    int power = exponent_field(x) - 1023;
    uint64 found = unsigned_of(u64_right(u64_left(significand_of(x), 11), (63 - power) & 63));
    return isnan(x) || signbit(x) || power < 0 ? uint64(0) : power < 64 ? found : ~uint64(0);
}

static int64 to_int64(real x) {
    uint64 size = to_uint64(abs(x));
    return int64(signbit(x) ? -min(size, 0x8000000000000000ul) : min(size, 0x7FFFFFFFFFFFFFFFul));
}
