// x, hidden from the driver's algebra by a zero that it cannot see.
double fragpu_keep(double x) { return packDouble2x32(unpackDouble2x32(x) + uint(fragpu_draw.x >> 31)); }
