#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The step at which a point escapes, or 0 if it never does. The group picks x, and the work-item y.
// A column takes several groups, as many devices allow only 256 work-items in one.
// MAX_STEPS is a build option.
__kernel void mandelbrot(__global const float* xs, __global const float* ys, __global uchar* escapes,
                         int height) {
    const int x = get_group_id(1);
    const int y = get_global_id(0);
    if (y >= height) return;

    const double c_re = xs[x], c_im = ys[y];
    double re = c_re, im = c_im;
    uchar escape = 0;
    for (int n = 1; n <= MAX_STEPS; ++n) {
        const double re2 = re * re, im2 = im * im;
        if (re2 + im2 > 4) {
            escape = n;
            break;
        }
        im = 2 * re * im + c_im;
        re = re2 - im2 + c_re;
    }
    escapes[x * height + y] = escape;
}
