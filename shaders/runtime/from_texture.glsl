// Copies a host's texture into an array, a pixel an element. fragpu_extents is (rows, columns).

void main() {
    fragpu_array_texel texel;
    for (int channel = 0; channel < 4; ++channel) {
        int width = 4 / fragpu_lanes;
        int index = min(fragpu_texel_index() * fragpu_lanes + channel / width, fragpu_layout.x - 1);
        ivec2 at = ivec2(index % fragpu_extents.y, index / fragpu_extents.y);
        texel[channel] = fragpu_convert(texelFetch(fragpu_source, at, 0))[channel % width];
    }
    fragpu_output = texel;
}
