// A vertex shader that sends each value, as a point, to the texel of its index. GL draws points in order, so
// the last of equal indices wins. A bad index is clipped away.
// fragpu_draw.x is the first value of the draw.

layout(location = 0) in int vertex;
flat out uvec4 point_bits;

void main() {
    int at = fragpu_draw.x + instance_size * gl_InstanceID + vertex;
    uint index = indices_bits(at).x;
    vec2 centre = vec2(fragpu_locate(fragpu_layout, int(index))) + 0.5;
    bool is_good = at < indices_size() && index <= uint(fragpu_layout.y);
    gl_Position =
        is_good ? vec4(2.0 * centre / fragpu_viewport.zw - 1.0, 0.0, 1.0) : vec4(4.0, 4.0, 4.0, 1.0);
    gl_PointSize = 1.0;
    point_bits = values_bits(at);
}
