// The least that a fragment shader can do to add two arrays: one fetch from each.
uniform highp sampler2D a, b;
out vec4 sum;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    sum = texelFetch(a, at, 0) + texelFetch(b, at, 0);
}
