__kernel void run(__global float* restrict out, __global const float* restrict u, float rate, int n) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= n || y >= n) return;
    const int up = y > 0 ? y - 1 : n - 1, down = y + 1 < n ? y + 1 : 0;
    const int left = x > 0 ? x - 1 : n - 1, right = x + 1 < n ? x + 1 : 0;
    const float here = u[y * n + x];
    out[y * n + x] =
        here + rate * (u[up * n + x] + u[down * n + x] + u[y * n + left] + u[y * n + right] - 4 * here);
}
