// A pass of Stockham's FFT along lines of `n`. It joins `radix` transforms of length `done` into one.
// roots(m) is exp(-2 pi i m / n), and `direction` is -1 for their conjugates. Point j of transform t is at
// t * transform_step + j * point_step.
T gpu(INDICES) {
    int span = done * radix;
    int place = k % span;
    int from = k / span * transform_step + place % done * point_step;
    int turn = place * (n / span);
    T sum = along(x, from);
    uint power = 0u;
    for (int term = 1; term < radix; ++term) {
        power += uint(turn);
        power = min(power, power - uint(n));
        T root = roots(int(power));
        sum += along(x, from + term * (n / span * transform_step)) * (direction < 0 ? conj(root) : root);
    }
    return sum * scale;
}
