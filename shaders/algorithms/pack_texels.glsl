// Packs an array that has a whole texel for each element.

uvec4 element(int index) { return x_texel(index); }
