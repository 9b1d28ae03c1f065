uvec4 element(int index) { return bits_of(x(index)); }
