// The reads of one input. Its name replaces each NAME. A read outside the array gives some element of it,
// or padding, which may hold anything.

int NAME_size() { return NAME_layout.x; }

uvec4 NAME_texel(int texel) { return bits_of(fragpu_fetch(NAME_texture, NAME_layout, texel)); }

uvec4 NAME_bits(int index) { return element_of(NAME_texel(index >> NAME_lane_bits), index, NAME_lane_bits); }

Words NAME_words(int quad) {
#if NAME_lane_bits == 2
    return words_of(NAME_texel(quad));
#else
    return words_of(NAME_texel(2 * quad), NAME_texel(2 * quad + 1));
#endif
}

#ifdef NAME_Scalar
NAME_Scalar NAME(int index) { return NAME_scalar_of(NAME_bits(index)); }

NAME_Quad NAME_quad(int quad) { return NAME_quad_of(NAME_words(quad)); }

// A quad that starts with the elements of one texel.
NAME_Quad NAME_unpack(uvec4 texel) {
#if NAME_lane_bits == 2
    return NAME_quad_of(words_of(texel));
#else
    return NAME_quad_of(words_of(texel, texel));
#endif
}

// A quad that starts with elements 2 * pair and 2 * pair + 1.
NAME_Quad NAME_pair(int pair) {
    uvec4 texel = NAME_texel(pair >> (NAME_lane_bits - 1));
    return NAME_unpack(choose((pair & (NAME_lane_bits - 1)) == 0, texel, texel.zwzw));
}
#endif
