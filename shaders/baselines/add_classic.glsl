// Adds the WebGL 1 way: each element costs an integer division, a sample at float coordinates and a
// choice of channel.
uniform highp sampler2D a, b;
uniform int side;
out vec4 sum;

float element(highp sampler2D array, int index) {
    int texel = index / 4;
    int row = texel / side;
    vec4 channels = texture(array, (vec2(texel - row * side, row) + 0.5) / float(side));
    int channel = index - texel * 4;
    return channel == 0 ? channels.r : channel == 1 ? channels.g : channel == 2 ? channels.b : channels.a;
}

float add(int index) { return element(a, index) + element(b, index); }

void main() {
    int first = 4 * (int(gl_FragCoord.y) * side + int(gl_FragCoord.x));
    sum = vec4(add(first), add(first + 1), add(first + 2), add(first + 3));
}
