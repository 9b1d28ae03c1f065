// Fetches the fragment's own texel, from a texture laid out like the result's.

#ifdef fragpu_sampled_fetches
#define fragpu_own_texel(t) texture(t, fragpu_scale(fragpu_layout) * fragpu_pixel)
#else
#define fragpu_own_texel(t) texelFetch(t, fragpu_position(), 0)
#endif

vec4 fragpu_fetch_own(highp sampler2D t) { return fragpu_own_texel(t); }
ivec4 fragpu_fetch_own(highp isampler2D t) { return fragpu_own_texel(t); }
uvec4 fragpu_fetch_own(highp usampler2D t) { return fragpu_own_texel(t); }
