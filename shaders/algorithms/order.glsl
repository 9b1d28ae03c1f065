// The order of sorting, on bits: -0 equals 0, and NaNs equal each other and come last.
// A number here is its low and high words, and a key is a uvec2 that compares as an integer.

uvec2 int_key(uvec2 number) { return uvec2(number.x ^ 0x80000000u, 0u); }

uvec2 uint_key(uvec2 number) { return uvec2(number.x, 0u); }

uvec2 int64_key(uvec2 number) { return uvec2(number.x, number.y ^ 0x80000000u); }

uvec2 uint64_key(uvec2 number) { return number; }

uvec2 float_key(uvec2 number) {
    uint magnitude = number.x & 0x7FFFFFFFu;
    uint key = choose(number.x == magnitude, 0x80000000u + magnitude, 0x80000000u - magnitude);
    return uvec2(magnitude > 0x7F800000u ? ~0u : key, 0u);
}

uvec2 double_key(uvec2 number) {
    uint high = number.y & 0x7FFFFFFFu;
    uint borrow = min(number.x, 1u);
    uvec2 key = choose(number.y == high, uvec2(number.x, 0x80000000u + high),
                       uvec2(0u - number.x, 0x80000000u - high - borrow));
    return (high | borrow) > 0x7FF00000u ? uvec2(~0u) : key;
}

bool is_before(uvec2 a, uvec2 b) { return choose(is_wide != 0 && a.y != b.y, a.y < b.y, a.x < b.x); }

// A number that none comes after.
const uint last_word = is_signed != 0 ? 0x7FFFFFFFu : ~0u;
const uvec2 last_number = is_wide != 0 ? uvec2(~0u, last_word) : uvec2(last_word, 0u);

uvec2 key_at(Words words, int lane) { return key_of(uvec2(words.low[lane], words.high[lane])); }
