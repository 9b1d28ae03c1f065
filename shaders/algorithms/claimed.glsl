// Element i is the value that claimed texel i, or else `fill`. A claim is a word, read here as its bytes.

uvec4 element(int index) {
    uvec4 bytes = claims_texel(index) << uvec4(0, 8, 16, 24);
    int claim = int(bytes.x | bytes.y | bytes.z | bytes.w);
    return claim > 0 ? x_bits(claim - 1) : fill;
}
