// Wide integer arithmetic for the rest of the library. A u64 is a uvec2 with the low word first.

// The product's high and low words.
static uvec2 wide_product(uint a, uint b) { return uvec2(high_product(a, b), a * b); }

static uint high_word_of_product(uint a, uint b) { return high_product(a, b); }

static int high_word_of_product(int a, int b) {
    return int(high_product(uint(a), uint(b))) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
}

// The position of the highest set bit of x, which is not 0.
static int top_bit(uint x) {
    int dropped = x < 0x01000000u ? 0 : 8;
    return (floatBitsToInt(float(int(x >> dropped))) >> 23) - 127 + dropped;
}

static uvec2 u64_add(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}

static uvec2 u64_sub(uvec2 a, uvec2 b) { return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x)); }

static bool u64_less(uvec2 a, uvec2 b) { return a.y == b.y ? a.x < b.x : a.y < b.y; }

// 1 if any bit is set, else 0.
static uint u64_any(uvec2 a) { return min(a.x | a.y, 1u); }

// 63 for 0, as for 1.
static int u64_leading_zeros(uvec2 a) {
    bool small = a.y == 0u;
    return (small ? 63 : 31) - top_bit((small ? a.x : a.y) | 1u);
}

// These shift by 0 to 63. A shift of a word by 32 is undefined, so the bits that cross take two.
static uvec2 u64_left(uvec2 a, int n) {
    int k = n & 31;
    uvec2 moved = uvec2(a.x << k, (a.y << k) | (a.x >> 1 >> (31 - k)));
    return n < 32 ? moved : uvec2(0u, moved.x);
}

static uvec2 u64_right(uvec2 a, int n) {
    int k = n & 31;
    uvec2 moved = uvec2((a.x >> k) | (a.y << 1 << (31 - k)), a.y >> k);
    return n < 32 ? moved : uvec2(moved.y, 0u);
}

// Shifts by any n >= 0, and sets the last bit if a set bit is lost, so that rounding still sees it.
static uvec2 u64_right_sticky(uvec2 a, int n) {
    n = min(n, 63);
    uint lost = n < 32 ? 0u : a.x;
    lost |= (n < 32 ? a.x : a.y) << 1 << (31 - (n & 31));
    return u64_right(a, n) | uvec2(min(lost, 1u), 0u);
}

// The low 64 bits of the product.
static uvec2 u64_mul(uvec2 a, uvec2 b) {
    return wide_product(a.x, b.x).yx + uvec2(0u, a.x * b.y + a.y * b.x);
}

// The high 64 bits of the product, with the last set if any of the low 64 is.
static uvec2 u64_mul_high_sticky(uvec2 a, uvec2 b) {
    uvec2 low = wide_product(a.x, b.x).yx;
    uvec2 first = u64_add(wide_product(a.y, b.x).yx, uvec2(low.y, 0u));
    uvec2 second = u64_add(wide_product(a.x, b.y).yx, uvec2(first.x, 0u));
    uvec2 high = u64_add(wide_product(a.y, b.y).yx, uvec2(first.y, 0u));
    return u64_add(high, uvec2(second.y, 0u)) | uvec2(min(low.x | second.x, 1u), 0u);
}

// A Newton step from below towards x = 2^31 / d, for d from 2^15 to 2^16.
static uint refine_reciprocal(uint d, uint x) { return x + ((x * ((0x80000000u - d * x) >> 15)) >> 16); }

// For d >= 2^31, a number below 2^63 / (d + 1) by less than 4. A tangent gives 3 bits, two steps in 16-bit
// numbers give 12, and one of third order gives the rest.
static uint reciprocal(uint d) {
    uint head = (d >> 16) + 1u;
    uint x = 87380u - ((head * 58255u) >> 16);
    x = refine_reciprocal(head, refine_reciprocal(head, x)) << 16;
    uvec2 product = u64_add(wide_product(d, x).yx, uvec2(x, 0u));
    uint error = ~u64_right(product, 31).x;  // In units of 2^-32.
    return x + wide_product(x, error + (((error >> 5) * (error >> 5)) >> 22)).x;
}
