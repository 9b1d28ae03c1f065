// Converts between texels and the elements that take more than one channel.

vec2 fragpu_half(vec4 texel, int lane) { return lane == 0 ? texel.xy : texel.zw; }
uvec2 fragpu_half(uvec4 texel, int lane) { return lane == 0 ? texel.xy : texel.zw; }

vec4 fragpu_from_rgba8(uvec4 texel) { return vec4(ivec4(texel)) / 255.0; }
uvec4 fragpu_to_rgba8(vec4 colour) { return uvec4(clamp(colour, 0.0, 1.0) * 255.0 + 0.5); }
