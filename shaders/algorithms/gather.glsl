// A bad index reads some element. The host checks the indices apart.

uvec4 element(int index) { return x_bits(int(indices_bits(index).x)); }
