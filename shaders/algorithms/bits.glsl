// Elements as bits, so that one shader moves every type, and as the numbers that they stand for.
//
// An element's *bits* are a texel filled with copies of it. A *quad* is four elements in a row, from a
// multiple of four on: one texel, or two of doubles.

// A quad of numbers as bits. Only doubles have a high word.
struct Words {
    uvec4 low;
    uvec4 high;
};

uvec4 element_of(uvec4 texel, int index, int lane_bits) {
    uvec2 pair = choose((index & lane_bits) == 0, texel.xy, texel.zw);
    if (lane_bits == 2) return choose((index & 1) == 0, pair.xxxx, pair.yyyy);
    return choose(lane_bits == 1, pair.xyxy, texel);
}

// The texel that holds one, two or four elements.
uvec4 texel_of(uvec4 only) { return only; }
uvec4 texel_of(uvec4 first, uvec4 second) { return uvec4(first.xy, second.xy); }
uvec4 texel_of(uvec4 a, uvec4 b, uvec4 c, uvec4 d) { return uvec4(a.x, b.x, c.x, d.x); }

Words words_of(uvec4 first, uvec4 second) {
    return Words(uvec4(first.xz, second.xz), uvec4(first.yw, second.yw));
}

// The word that atomic operations made of a texel's four bytes.
uint word_of(uvec4 bytes) { return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24; }

uvec4 bits_of(vec4 texel) { return floatBitsToUint(texel); }
uvec4 bits_of(ivec4 texel) { return uvec4(texel); }
uvec4 bits_of(uvec4 texel) { return texel; }
uvec4 bits_of(float number) { return uvec4(floatBitsToUint(number)); }
uvec4 bits_of(int number) { return uvec4(number); }
uvec4 bits_of(uint number) { return uvec4(number); }

Words words_of(vec4 quad) { return Words(bits_of(quad), uvec4(0)); }
Words words_of(ivec4 quad) { return Words(bits_of(quad), uvec4(0)); }
Words words_of(uvec4 quad) { return Words(quad, uvec4(0)); }

float float_of(uvec4 bits) { return uintBitsToFloat(bits.x); }
int int_of(uvec4 bits) { return int(bits.x); }
uint uint_of(uvec4 bits) { return bits.x; }

vec4 float_quad_of(Words words) { return uintBitsToFloat(words.low); }
ivec4 int_quad_of(Words words) { return ivec4(words.low); }
uvec4 uint_quad_of(Words words) { return words.low; }

// What each format of texel takes.
vec4 to_rgba32f(uvec4 bits) { return uintBitsToFloat(bits); }
ivec4 to_rgba32i(uvec4 bits) { return ivec4(bits); }
uvec4 to_rgba32ui(uvec4 bits) { return bits; }
uvec4 to_rgba8ui(uvec4 bits) { return bits & 255u; }
uvec4 to_rgba16ui(uvec4 bits) { return bits & 65535u; }
