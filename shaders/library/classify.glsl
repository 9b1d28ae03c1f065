// What kind of number a float is. These test bits, because drivers assume that a float equals itself.

bool isnan(float x) { return magnitude(x) > infinity_bits; }

bool isinf(float x) { return magnitude(x) == infinity_bits; }

bool isfinite(float x) { return magnitude(x) < infinity_bits; }

bool isnormal(float x) { return magnitude(x) >= 0x00800000u && isfinite(x); }

bool signbit(float x) { return floatBitsToInt(x) < 0; }
