// Parameters: float time, int max_steps
// A Julia set whose constant drifts round the edge of the Mandelbrot set.

vec3 palette(float t) { return 0.5 + 0.5 * cos(6.2832 * (t + vec3(0.5, 0.62, 0.72))); }

vec4 gpu(int row, int col) {
    vec2 size = vec2(extent_of(gpu, 1), extent_of(gpu, 0));
    vec2 z = 2.9 * (vec2(col, row) + 0.5 - 0.5 * size) / size.y;
    float angle = 2.55 + 0.35 * sin(0.15 * time);
    vec2 c = 0.512 * vec2(cos(angle), sin(angle));
    c -= vec2(c.x * c.x - c.y * c.y, 2.0 * c.x * c.y);

    int step = 0;
    float nearest = 4.0;
    for (; step < max_steps && dot(z, z) < 64.0; ++step) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        nearest = min(nearest, length(z));
    }
    if (step == max_steps) return vec4(palette(0.55 - nearest), 1.0);

    // The fraction of a step by which it overshot hides the bands.
    float escape = max(float(step) + 2.0 - log2(log2(dot(z, z))), 0.0);
    float light = 1.0 - exp(-0.12 * escape);
    return vec4(light * palette(0.11 * sqrt(escape)), 1.0);
}
