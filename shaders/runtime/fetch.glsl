// Fetches a texel by its index. Each index is kept inside the array, as a fetch outside is undefined.

ivec2 fragpu_locate(ivec4 array, int texel) {
    texel = int(min(uint(texel), uint(array.y)));
    return ivec2(texel & ((1 << array.z) - 1), texel >> array.z);
}

ivec3 fragpu_locate_in_layers(ivec4 array, int texel) {
    ivec2 at = fragpu_locate(array, texel);
    return ivec3(at.x, at.y & ((1 << array.w) - 1), at.y >> array.w);
}

// clang-format off
#ifdef fragpu_sampled_fetches
vec2 fragpu_scale(ivec4 array) { return intBitsToFloat(ivec2((127 - array.z) << 23, array.w)); }

// A texel's centre is half a texel from any other texel, so rounding cannot reach one. A row's first index
// has few bits, so it is exact as a float; scaling it is quicker than a shift by a variable.
vec2 fragpu_centre(ivec4 array, int texel) {
    texel = int(min(uint(texel), uint(array.y)));
    int column = texel & ((1 << array.z) - 1);
    vec2 scale = fragpu_scale(array);
    return vec2(column, texel - column) * vec2(scale.x, scale.x * scale.y) + 0.5 * scale;
}

// With one level and one filter the derivatives do not matter, and SwiftShader is slower given a level.
#define fragpu_texel_of(t, array, texel) texture(t, fragpu_centre(array, texel))
#else
#define fragpu_texel_of(t, array, texel) texelFetch(t, fragpu_locate(array, texel), 0)
#endif

vec4 fragpu_fetch(highp sampler2D t, ivec4 array, int texel) { return fragpu_texel_of(t, array, texel); }
ivec4 fragpu_fetch(highp isampler2D t, ivec4 array, int texel) { return fragpu_texel_of(t, array, texel); }
uvec4 fragpu_fetch(highp usampler2D t, ivec4 array, int texel) { return fragpu_texel_of(t, array, texel); }

vec4 fragpu_fetch(highp sampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_in_layers(array, texel), 0); }
ivec4 fragpu_fetch(highp isampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_in_layers(array, texel), 0); }
uvec4 fragpu_fetch(highp usampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_in_layers(array, texel), 0); }
// clang-format on
