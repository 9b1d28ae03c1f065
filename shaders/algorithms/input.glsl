// The reads of one input. Its name replaces each NAME. A read outside the array gives some element of it,
// or padding, which may hold anything.

int NAME_size() { return NAME_layout.x; }

uvec4 NAME_texel(int texel) { return bits_of(fragpu_fetch(NAME_texture, NAME_layout, texel)); }

uvec4 NAME_bits(int index) { return element_of(NAME_texel(index >> NAME_lane_bits), index, NAME_lane_bits); }
