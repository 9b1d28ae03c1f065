// Parameters: int cells[]
// Bit k of word i is cell 32 i + k.
uint gpu(int i) {
    uint word = 0u;
    for (int k = 0; k < 32; ++k) word |= uint(cells(32 * i + k)) << k;
    return word;
}
