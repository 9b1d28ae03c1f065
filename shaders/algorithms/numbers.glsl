// Reads an input or an expression as numbers. Its name replaces each NAME.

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
#endif
