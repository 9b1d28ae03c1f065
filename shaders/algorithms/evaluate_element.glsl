uvec4 element(int index) { return x_bits(index); }
