// One pass of the search of a report; see src/core/report.hpp. Each texel joins 16: of the report in the
// first pass, and then of the pass before. It has no loop, so no driver can cut it.
//
// Findings are (the site of the first fault or 0, its element, the greatest word that has the cut bit, 0).
// `lanes` is the number of elements in a texel of the report.

uniform highp Sampler source;

uvec4 join(uvec4 earlier, uvec4 later) {
    return uvec4(earlier.x != 0u ? earlier.xy : later.xy, max(earlier.z, later.z), 0u);
}

uvec4 join(uvec4 a, uvec4 b, uvec4 c, uvec4 d) { return join(join(a, b), join(c, d)); }

uvec4 in_channel(uint word, int texel, int channel) {
    return uvec4(word >> 1, uint(texel * lanes + (channel * lanes >> 2)), word * (word & 1u), 0u);
}

// A fetch past the end gives the last texel again, whose faults are then not the first.
uvec4 in_texel(int texel) {
    uvec4 words = fragpu_fetch(source, source_layout, texel);
#if is_first_pass
    return join(in_channel(words.x, texel, 0), in_channel(words.y, texel, 1), in_channel(words.z, texel, 2),
                in_channel(words.w, texel, 3));
#else
    return words;
#endif
}

uvec4 in_four_texels(int first) {
    return join(in_texel(first), in_texel(first + 1), in_texel(first + 2), in_texel(first + 3));
}

uvec4 found() {
    int first = 16 * fragpu_texel_index();
    return join(in_four_texels(first), in_four_texels(first + 4), in_four_texels(first + 8),
                in_four_texels(first + 12));
}

#if is_compute
void fragpu_main() {
    if (fragpu_exists(4 * fragpu_texel_index())) imageStore(findings, fragpu_position(), found());
}
#else
void main() { findings = found(); }
#endif
