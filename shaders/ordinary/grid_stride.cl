__kernel void run(__global float* restrict out, __global const float* restrict x,
                  __global const float* restrict y, float a, long n) {
    for (long i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = a * x[i] + y[i];
}
