__kernel void run(__global float* restrict out, __global const float* restrict image,
                  __constant float* weights, int n) {
    const int col = get_global_id(0), row = get_global_id(1);
    if (col >= n || row >= n) return;
    float sum = 0;
    for (int dy = -4; dy <= 4; ++dy) {
        __global const float* line = image + clamp(row + dy, 0, n - 1) * n;
        for (int dx = -4; dx <= 4; ++dx)
            sum += weights[(dy + 4) * 9 + dx + 4] * line[clamp(col + dx, 0, n - 1)];
    }
    out[row * n + col] = sum;
}
