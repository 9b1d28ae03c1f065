// A vertex shader that sends each texel of `source`, as a point, to its place in a column of the output. One
// that is outside the output, or in another layer, is clipped away.

uniform ivec4 fragpu_layout;
uniform ivec3 fragpu_draw;  // The first point of the draw, the layer, and unused.
uniform vec4 fragpu_viewport;
uniform ivec4 source_layout;
uniform ivec2 column;  // Its first byte, and the bytes from one row to the next.

layout(location = 0) in int vertex;
flat out Texel value;

void main() {
    int row = fragpu_draw.x + instance_size * gl_InstanceID + vertex;
    int texel = (column.x + min(row, source_layout.y) * column.y) >> 4;
#if has_layers
    ivec3 place = fragpu_locate_in_layers(fragpu_layout, texel);
#else
    ivec3 place = ivec3(fragpu_locate(fragpu_layout, texel), 0);
#endif
    bool is_drawn = row <= source_layout.y && texel <= fragpu_layout.y && place.z == fragpu_draw.y;
    gl_Position = is_drawn ? vec4(2.0 * (vec2(place.xy) + 0.5) / fragpu_viewport.zw - 1.0, 0.0, 1.0)
                           : vec4(4.0, 4.0, 4.0, 1.0);
    gl_PointSize = 1.0;
    value = fragpu_fetch(source, source_layout, row);
}
