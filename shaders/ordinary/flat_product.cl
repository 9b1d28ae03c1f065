__kernel void run(__global float* restrict out, __global const float* restrict a,
                  __global const float* restrict b, int n) {
    const int i = get_global_id(0);
    if (i >= n * n) return;
    const int row = i / n, col = i % n;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
    out[i] = sum;
}
