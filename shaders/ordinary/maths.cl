__kernel void run(__global float* restrict out, __global const float* restrict x, int n) {
    const int i = get_global_id(0);
    if (i < n) out[i] = exp(-x[i]) * sin(8 * x[i]) + log(2 + x[i]);
}
