uvec4 element(int index) { return value; }
