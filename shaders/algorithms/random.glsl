uvec4 element(int index) { return bits_of(distribution(seed.xy, index, 0)); }
