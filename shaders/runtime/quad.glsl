// The full-screen quad, as a strip of four vertices that needs no buffer.

#ifdef fragpu_uniforms_as_inputs
uniform vec4 fragpu_viewport;
out vec2 fragpu_pixel;
#endif

void fragpu_place_corner() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
#ifdef fragpu_uniforms_as_inputs
    fragpu_pixel = fragpu_viewport.xy + corner * fragpu_viewport.zw;
#endif
}
