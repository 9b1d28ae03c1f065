// The high word of a 64-bit product.
uint fragpu_high_product(uint a, uint b) {
#if __VERSION__ >= 400 || (defined(GL_ES) && __VERSION__ >= 310)
    // Mesa 22.3 gets it wrong for two constants, so one is hidden by a zero that it cannot see.
    uint high, low;
    umulExtended(a, b ^ uint(fragpu_draw.x >> 31), high, low);
    return high;
#else
    uint lower = (a >> 16) * (b & 0xFFFFu) + (((a & 0xFFFFu) * (b & 0xFFFFu)) >> 16);
    uint upper = (a & 0xFFFFu) * (b >> 16) + (lower & 0xFFFFu);
    return (a >> 16) * (b >> 16) + (lower >> 16) + (upper >> 16);
#endif
}
