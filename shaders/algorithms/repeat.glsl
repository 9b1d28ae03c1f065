// Every element is the uniform `value`, or else the first of `x`.

#ifdef x_lane_bits
uvec4 element(int index) { return x_bits(0); }
#else
uvec4 element(int index) { return value; }
#endif
