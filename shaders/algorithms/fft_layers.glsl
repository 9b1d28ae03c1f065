// What the FFT's passes over layers share. A pass writes result q of each butterfly to layer q. That is how a
// fragment can store all the results of the points that it has fetched.

// Where the pass before left a texel, if its results were `earlier_stride` texels apart.
int stored_at(int texel) {
#if earlier_bits == 0
    return texel;
#else
    int run = quotient(texel, earlier_stride);
    return (run & ((1 << earlier_bits) - 1)) * layer_texels + texel -
           (run - (run >> earlier_bits)) * int(earlier_stride.x);
#endif
}

vec4 pair_at(int texel) {
    vec4 pair = uintBitsToFloat(x_texel(texel));
    return earlier_bits == 0 ? conjugated(pair) : pair;
}

// exp(-2 pi i k / (2 half_turn)) for the two points of a texel. In a row they are neighbours, and otherwise
// they have one k.
vec4 roots_at(int half_turn, int k) {
    uvec4 both = roots_texel((half_turn + k) >> 1);
    return uintBitsToFloat(is_of_rows != 0 ? both : element_of(both, k, 1));
}
