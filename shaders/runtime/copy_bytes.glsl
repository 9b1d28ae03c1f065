// Fills a run of texels with an array's bytes, from any byte on. All texels are four words.
// window is (the source's first texel, how many of its bytes to skip, a mask that makes the source repeat,
// the length of the run).

uvec4 shifted_texel(int texel) {
    texel = window.x + (texel & window.z);
    uvec4 low = fragpu_fetch(source, source_layout, texel);
    if (window.y == 0) return low;
    uvec4 high = fragpu_fetch(source, source_layout, texel + 1);
    if ((window.y & 8) != 0) {
        low = uvec4(low.zw, high.xy);
        high.xy = high.zw;
    }
    if ((window.y & 4) != 0) {
        low = uvec4(low.yzw, high.x);
        high.x = high.y;
    }
    int bits = 8 * (window.y & 3);
    if (bits == 0) return low;
    return low >> bits | uvec4(low.yzw, high.x) << (32 - bits);
}

#if is_compute
void fragpu_main() {
    int texel = fragpu_texel_index();
    if (fragpu_in_texture() && uint(texel) < uint(window.w))
        imageStore(result, fragpu_position(), shifted_texel(texel));
}
#else
void main() { result = shifted_texel(fragpu_texel_index()); }
#endif
