// Copies an array into a host's texture, an element a pixel. fragpu_extents is (rows, columns).

void main() {
    ivec2 at = fragpu_position();
    int index = at.y * fragpu_extents.y + at.x;
    fragpu_output = fragpu_convert(fragpu_fetch(fragpu_source, fragpu_layout, index / fragpu_lanes),
                                   index % fragpu_lanes);
}
