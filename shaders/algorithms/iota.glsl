uvec4 element(int index) { return uvec4(index); }
