// The full-screen quad, as a strip of four vertices.

layout(location = 0) in int fragpu_vertex;

#ifdef fragpu_uniforms_as_inputs
uniform vec4 fragpu_viewport;
#ifndef GL_ES
noperspective
#endif
    out vec2 fragpu_pixel;
#endif

void fragpu_place_corner() {
    vec2 corner = vec2(fragpu_vertex & 1, fragpu_vertex >> 1);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
#ifdef fragpu_uniforms_as_inputs
    fragpu_pixel = fragpu_viewport.xy + corner * fragpu_viewport.zw;
#endif
}
