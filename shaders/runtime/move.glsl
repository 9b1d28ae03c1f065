// Copies an array's texels to a storage buffer or from one, where they lie as they would on the host.
// fragpu_draw.x is the first work-group of the dispatch.

uniform ivec3 fragpu_draw;
uniform ivec4 array;
uniform ivec2 run;  // The first texel to copy, and how many.

#if texel_bytes == 16
#define packed_type uvec4
uvec4 packed_texel(uvec4 channels) { return channels; }
uvec4 channels_of(uvec4 words) { return words; }
#elif texel_bytes == 8
#define packed_type uvec2
uvec2 packed_texel(uvec4 channels) { return channels.xz | channels.yw << 16; }
uvec4 channels_of(uvec2 words) { return words.xxyy >> uvec4(0, 16, 0, 16) & 0xFFFFu; }
#else
#define packed_type uint
uint packed_texel(uvec4 channels) {
    return channels.x | channels.y << 8 | channels.z << 16 | channels.w << 24;
}
uvec4 channels_of(uint word) { return uvec4(word) >> uvec4(0, 8, 16, 24) & 0xFFu; }
#endif

#if is_float
#define bits_of floatBitsToUint
#define texel_of uintBitsToFloat
#else
#define bits_of uvec4
#define texel_of texel_type
#endif

layout(std430, binding = 0) buffer Storage { packed_type texels[]; };

void main() {
    int texel =
        (fragpu_draw.x + int(gl_WorkGroupID.x)) * int(gl_WorkGroupSize.x) + int(gl_LocalInvocationID.x);
    if (texel >= run.y) return;
    texel += run.x;
#if to_storage
    texels[texel] = packed_texel(bits_of(fragpu_fetch(source, array, texel)));
#elif is_layered
    imageStore(result, fragpu_locate_in_layers(array, texel), texel_of(channels_of(texels[texel])));
#else
    imageStore(result, fragpu_locate(array, texel), texel_of(channels_of(texels[texel])));
#endif
}
