__kernel void run(__global float* restrict out, __global const float* restrict signal, __constant float* taps,
                  int count, int n) {
    const int i = get_global_id(0);
    if (i >= n) return;
    const int end = min(count, i + 1);
    float sum = 0;
    for (int k = 0; k < end; ++k) sum += taps[k] * signal[i - k];
    out[i] = sum;
}
