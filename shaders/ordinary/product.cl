__kernel void run(__global float* restrict out, __global const float* restrict a,
                  __global const float* restrict b, int n) {
    const int col = get_global_id(0), row = get_global_id(1);
    if (col >= n || row >= n) return;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
    out[row * n + col] = sum;
}
