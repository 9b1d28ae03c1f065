// Parameters: float xs[], float ys[], int max_steps
// The step at which a point escapes, or 0 if it never does.
uint gpu(int x, int y) {
    dvec2 c = dvec2(xs(x), ys(y));
    dvec2 z = dvec2(0.0);
    for (int step = 1; step <= max_steps; ++step) {
        z = dvec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        if (z.x * z.x + z.y * z.y > 4.0) return uint(step);
    }
    return 0u;
}
