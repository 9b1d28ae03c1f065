uvec4 element(int index) { return uvec4(x(index + 1) - x(index)); }
