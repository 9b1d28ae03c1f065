// x, hidden from the driver's algebra by a zero that it cannot see.
float fragpu_keep(float x) { return intBitsToFloat(floatBitsToInt(x) + (fragpu_draw.x >> 31)); }
