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
// A texel's centre is half a texel from any other texel, so rounding cannot reach one.
vec2 fragpu_scale(ivec4 array) { return intBitsToFloat(ivec2((127 - array.z) << 23, array.w)); }
#define fragpu_texel_at(t, array, at) textureLod(t, (vec2(at) + 0.5) * fragpu_scale(array), 0.0)
#else
#define fragpu_texel_at(t, array, at) texelFetch(t, at, 0)
#endif

vec4 fragpu_fetch(highp sampler2D t, ivec4 array, int texel) { return fragpu_texel_at(t, array, fragpu_locate(array, texel)); }
ivec4 fragpu_fetch(highp isampler2D t, ivec4 array, int texel) { return fragpu_texel_at(t, array, fragpu_locate(array, texel)); }
uvec4 fragpu_fetch(highp usampler2D t, ivec4 array, int texel) { return fragpu_texel_at(t, array, fragpu_locate(array, texel)); }

vec4 fragpu_fetch(highp sampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_in_layers(array, texel), 0); }
ivec4 fragpu_fetch(highp isampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_in_layers(array, texel), 0); }
uvec4 fragpu_fetch(highp usampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_in_layers(array, texel), 0); }
// clang-format on
