uvec4 element(int index) { return bits_of(number_at(index)); }
