// A vertex shader that sends each value to its index, as a point. GL draws points in order, so the last of
// equal indices wins. A draw writes one lane, fragpu_draw.y; other lanes and bad indices are clipped away.

flat out uvec4 point_bits;

void main() {
    int index = int(indices_bits(gl_VertexID).x);
    int lane = index & ((1 << pass_lane_bits) - 1);
    bool is_drawn = uint(index) < uint(fragpu_layout.x) && lane == fragpu_draw.y;
    vec2 centre = vec2(fragpu_locate(fragpu_layout, index >> pass_lane_bits)) + 0.5;
    gl_Position =
        is_drawn ? vec4(2.0 * centre / fragpu_viewport.zw - 1.0, 0.0, 1.0) : vec4(4.0, 4.0, 4.0, 1.0);
    gl_PointSize = 1.0;
    point_bits = values_bits(gl_VertexID);
}
