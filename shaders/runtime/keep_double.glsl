// As in keep_float.glsl.
double fragpu_keep(double x) { return packDouble2x32(unpackDouble2x32(x) | uint(fragpu_draw.x >> 31)); }
double fragpu_keep_again(double x) { return packDouble2x32(unpackDouble2x32(x) ^ uint(fragpu_draw.z >> 31)); }
