// The fragment shader of column_points.glsl.

flat in Texel value;
layout(location = 0) out Texel result;

void main() { result = value; }
