// The full-screen quad, as a strip of four vertices that needs no buffer.
void main() { gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1, 0.0, 1.0); }
