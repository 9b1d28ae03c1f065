// Parameters: float xs[], float ys[], const int max_steps
// The same as mandelbrot.glsl, for a driver that has no doubles.
uint gpu(int x, int y) {
    f64 c_re = to_f64(xs(x)), c_im = to_f64(ys(y));
    f64 re = c_re, im = c_im;
    int step = 0;
    bool escaped = false;
    while (!escaped && step < max_steps) {
        f64 re2 = f64_mul(re, re), im2 = f64_mul(im, im);
        escaped = f64_gt(f64_add(re2, im2), to_f64(4));
        im = f64_add(f64_mul(f64_add(re, re), im), c_im);
        re = f64_add(f64_sub(re2, im2), c_re);
        ++step;
    }
    return escaped ? uint(step) : 0u;
}
