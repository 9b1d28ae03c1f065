uvec4 element(int index) { return bits_of(draw(seed.x, seed.y, index)); }
