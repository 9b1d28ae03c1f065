// A vertex shader that sends each `point_value(at)`, as a point, to the texel x(at). GL draws points in
// order, so the last of equal texels wins. One that is outside the output, or in another layer, is clipped
// away. fragpu_draw is (the first point of the draw, the layer, unused).

layout(location = 0) in int vertex;
flat out uvec4 point_bits;

void main() {
    int at = fragpu_draw.x + instance_size * gl_InstanceID + vertex;
    uint texel = x_bits(at).x;
#if has_layers
    ivec3 place = fragpu_locate_in_layers(fragpu_layout, int(texel));
#else
    ivec3 place = ivec3(fragpu_locate(fragpu_layout, int(texel)), 0);
#endif
    vec2 centre = 2.0 * (vec2(place.xy) + 0.5) / fragpu_viewport.zw - 1.0;
    bool is_good = at < points && texel <= uint(fragpu_layout.y) && place.z == fragpu_draw.y;
    gl_Position = is_good ? vec4(centre, 0.0, 1.0) : vec4(4.0, 4.0, 4.0, 1.0);
    gl_PointSize = 1.0;
    point_bits = point_value(at);
}
