// Element i is the value that claimed word i, or else `fill`.

uvec4 element(int index) {
    int claim = int(word_of(claims_texel(index)));
    return choose(claim > 0, x_bits(claim - 1), fill);
}
