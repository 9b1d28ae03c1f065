__kernel void run(__global float* restrict out, __global const float* restrict u, int n) {
    const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x >= n || y >= n) return;
    const int at = (z * n + y) * n + x, last = n - 1;
    const float around = u[z > 0 ? at - n * n : at] + u[z < last ? at + n * n : at] + u[y > 0 ? at - n : at] +
                         u[y < last ? at + n : at] + u[x > 0 ? at - 1 : at] + u[x < last ? at + 1 : at];
    out[at] = 0.4f * u[at] + 0.1f * around;
}
