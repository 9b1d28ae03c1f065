// shaders/ordinary/flat_stencil.glsl by hand, over whole texels, with `n` and `side_bits` as constants.
uniform highp sampler2D a;
out vec4 result;

// Zeros outside the array.
vec4 texel_at(int texel) {
    uint inside = min(uint(texel), uint((n * n - 1) / 4));
    vec4 found = texelFetch(a, ivec2(inside & ((1u << side_bits) - 1u), inside >> side_bits), 0);
    return mix(vec4(0.0), found, lessThan(uint(4 * texel) + uvec4(0, 1, 2, 3), uvec4(n * n)));
}

// The four elements that start `shift` into a texel.
vec4 shifted(int texel, int shift) {
    vec4 low = texel_at(texel), high = texel_at(texel + 1);
    if (shift == 0) return low;
    return shift == 1 ? vec4(low.yzw, high.x) : shift == 2 ? vec4(low.zw, high.xy) : vec4(low.w, high.xyz);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    int texel = (at.y << side_bits) + at.x;
    result = shifted(texel - (n + 3) / 4, -n & 3) + shifted(texel + n / 4, n & 3) + shifted(texel - 1, 3) +
             shifted(texel, 1) - 4.0 * texel_at(texel);
}
