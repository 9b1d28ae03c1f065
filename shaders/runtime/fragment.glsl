// Which texel, and which of its lanes, a fragment computes.
// fragpu_draw is (the first texel of the layer, lane + 4 * phase, the first row).

#ifdef fragpu_uniforms_as_inputs
#ifndef GL_ES
noperspective  // It saves a division.
#endif
    in vec2 fragpu_pixel;  // gl_FragCoord hides a uniform.
#else
#define fragpu_pixel gl_FragCoord.xy
#endif

ivec2 fragpu_position() { return ivec2(fragpu_pixel); }
int fragpu_lane() { return fragpu_draw.y & 3; }
bool fragpu_in_texture() { return true; }
