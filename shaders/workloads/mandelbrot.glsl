// Parameters: float xs[], float ys[], const int max_steps
// The step at which a point escapes, or 0 if it never does.
uint gpu(int x, int y) {
    dvec2 c = dvec2(xs(x), ys(y));
    dvec2 z = c;
    int step = 0;
    bool escaped = false;
    while (!escaped && step < max_steps) {
        dvec2 squares = z * z;
        escaped = squares.x + squares.y > 4.0;
        z = dvec2(squares.x - squares.y, 2.0 * z.x * z.y) + c;
        ++step;
    }
    return escaped ? uint(step) : 0u;
}
