// The fragment shader of points.glsl.

flat in uvec4 point_bits;

void main() { result_output = result_to_texel(point_bits); }
