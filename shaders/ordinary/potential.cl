__kernel void run(__global float* restrict out, __global const float* restrict x,
                  __global const float* restrict y, __global const float* restrict charge, int n) {
    const int i = get_global_id(0);
    if (i >= n) return;
    const float own_x = x[i], own_y = y[i];
    float sum = 0;
    for (int j = 0; j < n; ++j) {
        const float dx = x[j] - own_x, dy = y[j] - own_y;
        const float part = charge[j] * rsqrt(dx * dx + dy * dy + 0.01f);
        sum += j == i ? 0 : part;
    }
    out[i] = sum;
}
