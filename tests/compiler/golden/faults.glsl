// Parameters: uint seed
// The loop might never end, so its turns are counted. It and the assertion report their sites.
vec4 gpu(int i) {
    uint v = seed + uint(i);
    assert(v != 0u);
    while ((v & 1u) == 0u) v >>= 1;
    return vec4(v & 255u);
}
