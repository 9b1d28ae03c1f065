// GLSL's integer functions.

uint uaddCarry(uint a, uint b, out uint carry) {
    carry = uint(a + b < a);
    return a + b;
}

uint usubBorrow(uint a, uint b, out uint borrow) {
    borrow = uint(a < b);
    return a - b;
}

void umulExtended(uint a, uint b, out uint high, out uint low) {
    high = high_product(a, b);
    low = a * b;
}

// As a uint, a negative factor is 2^32 too large, which adds the other factor to the high word.
void imulExtended(int a, int b, out int high, out int low) {
    high = int(high_product(uint(a), uint(b))) - ((a >> 31) & b) - ((b >> 31) & a);
    low = a * b;
}

// A field ends where the word does, and a negative offset or count is taken as 0. An empty field reads 0.
integer bitfieldExtract(integer value, int offset, int count) {
    int start = clamp(offset, 0, 31);
    int spare = 32 - clamp(count, 1, 32 - start);
    return count <= 0 || offset > 31 ? integer(0) : value << (spare - start) >> spare;
}

integer bitfieldInsert(integer base, integer field, int offset, int count) {
    int start = clamp(offset, 0, 31);
    uint ones = count <= 0 || offset > 31 ? 0u : 0xFFFFFFFFu >> (32 - clamp(count, 1, 32));
    integer mask = integer(ones << start);
    return (base & ~mask) | ((field << start) & mask);
}

// Exchanges the bits of `mask` with those that lie `distance` above them.
static uint swap_bits(uint x, uint mask, int distance) {
    return ((x & mask) << distance) | ((x >> distance) & mask);
}

integer bitfieldReverse(integer value) {
    uint x = swap_bits(uint(value), 0x55555555u, 1);
    x = swap_bits(x, 0x33333333u, 2);
    x = swap_bits(x, 0x0F0F0F0Fu, 4);
    x = swap_bits(x, 0x00FF00FFu, 8);
    return integer((x << 16) | (x >> 16));
}

// Counts in each pair of bits, then in each four and each byte. The product adds the bytes.
int bitCount(integer value) {
    uint x = uint(value) - ((uint(value) >> 1) & 0x55555555u);
    x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);
    return int((((x + (x >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24);
}

int findMSB(uint value) { return value == 0u ? -1 : top_bit(value); }

// The highest bit that differs from the sign.
int findMSB(int value) { return findMSB(uint(value ^ (value >> 31))); }

int findLSB(integer value) { return findMSB(uint(value) & (0u - uint(value))); }
