// Doubles as bits and as numbers. Where the driver has none, a Double is its two words.

#if has_doubles
#define Double double
#define DoubleQuad dvec4

Double double_of(uvec2 words) { return packDouble2x32(words); }
uvec2 halves_of(Double number) { return unpackDouble2x32(number); }
#else
#define Double uvec2

struct DoubleQuad {
    Double x;
    Double y;
    Double z;
    Double w;
};

Double double_of(uvec2 words) { return words; }
uvec2 halves_of(Double number) { return number; }

DoubleQuad choose(bool first, DoubleQuad a, DoubleQuad b) {
    return DoubleQuad(choose(first, a.x, b.x), choose(first, a.y, b.y), choose(first, a.z, b.z),
                      choose(first, a.w, b.w));
}
#endif

uvec4 bits_of(Double number) { return halves_of(number).xyxy; }

Words words_of(DoubleQuad quad) {
    return words_of(uvec4(halves_of(quad.x), halves_of(quad.y)), uvec4(halves_of(quad.z), halves_of(quad.w)));
}

Double double_of(uvec4 bits) { return double_of(bits.xy); }

DoubleQuad double_quad_of(Words words) {
    return DoubleQuad(
        double_of(uvec2(words.low.x, words.high.x)), double_of(uvec2(words.low.y, words.high.y)),
        double_of(uvec2(words.low.z, words.high.z)), double_of(uvec2(words.low.w, words.high.w)));
}
