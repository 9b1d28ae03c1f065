// Parameters: uint8 or uint16 parts[], const int bits
// Small integers as the little-endian words that have them in memory.
uint gpu(int i) {
    const int count = 32 / bits;
    uint word = 0u;
    for (int part = 0; part < count; ++part) word |= parts(count * i + part) << bits * part;
    return word;
}
