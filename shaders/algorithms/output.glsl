// The stores to one output. Its name replaces each NAME.

// A step that runs for each texel stores only that texel.
void NAME_store(int texel, uvec4 bits) {
#if !NAME_is_written
#elif !has_groups && !is_compute
    if (texel == fragpu_texel_index()) NAME_output = NAME_to_texel(bits);
#elif !has_groups
    if (texel == fragpu_texel_index()) imageStore(NAME_output, fragpu_position(), NAME_to_texel(bits));
#else
    if (texel <= NAME_layout.y) imageStore(NAME_output, NAME_locate(NAME_layout, texel), NAME_to_texel(bits));
#endif
}

void NAME_store_quad(int quad, Words words) {
#if NAME_lane_bits == 2
    NAME_store(quad, words.low);
#else
    NAME_store(2 * quad, uvec4(words.low.x, words.high.x, words.low.y, words.high.y));
    NAME_store(2 * quad + 1, uvec4(words.low.z, words.high.z, words.low.w, words.high.w));
#endif
}
