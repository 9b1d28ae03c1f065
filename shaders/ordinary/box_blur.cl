__kernel void run(__global float* restrict out, __global const float* restrict image, int radius, int n) {
    const int col = get_global_id(0), row = get_global_id(1);
    if (col >= n || row >= n) return;
    const int top = max(row - radius, 0), bottom = min(row + radius, n - 1);
    const int left = max(col - radius, 0), right = min(col + radius, n - 1);
    float sum = 0;
    for (int y = top; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x) sum += image[y * n + x];
    }
    out[row * n + col] = sum / ((bottom - top + 1) * (right - left + 1));
}
