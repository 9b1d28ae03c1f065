// x, hidden from the driver's algebra by a zero that it cannot see. That zero is not added, since NVIDIA
// (580) then gets some long sums wrong. Test: Drivers.ManyFencedSumsKeepTheirTerms.
float fragpu_keep(float x) { return intBitsToFloat(floatBitsToInt(x) | (fragpu_draw.x >> 31)); }

// For what the first has hidden already, and would not change. The same zero would cancel, and bare a 0.0.
float fragpu_keep_again(float x) { return intBitsToFloat(floatBitsToInt(x) ^ (fragpu_draw.z >> 31)); }
