// The same for doubles, two a texel.
uniform usampler2D a, b;
out uvec4 sum;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    uvec4 x = texelFetch(a, at, 0), y = texelFetch(b, at, 0);
    sum = uvec4(unpackDouble2x32(packDouble2x32(x.xy) + packDouble2x32(y.xy)),
                unpackDouble2x32(packDouble2x32(x.zw) + packDouble2x32(y.zw)));
}
