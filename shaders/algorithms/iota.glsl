uvec4 element(int index) { return bits_of(Scalar(index)); }
