#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The step at which a point escapes, or 0 if it never does. The group picks x, and the work-item y.
__kernel void mandelbrot(__global const float* xs, __global const float* ys, __global uchar* escapes,
                         int max_steps) {
    const double c_re = xs[get_group_id(0)];
    const double c_im = ys[get_local_id(0)];
    double re = 0, im = 0;
    uchar escape = 0;
    for (int n = 1; n <= max_steps; ++n) {
        const double next_re = re * re - im * im + c_re;
        im = 2 * re * im + c_im;
        re = next_re;
        if (re * re + im * im > 4) {
            escape = n;
            break;
        }
    }
    escapes[get_global_id(0)] = escape;
}
