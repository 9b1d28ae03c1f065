__kernel void run(__global float* restrict out, __global const float* restrict a, int n) {
    const int i = get_global_id(0), size = n * n;
    if (i >= size) return;
    const float north = i >= n ? a[i - n] : 0, south = i + n < size ? a[i + n] : 0;
    const float west = i > 0 ? a[i - 1] : 0, east = i + 1 < size ? a[i + 1] : 0;
    out[i] = north + south + west + east - 4 * a[i];
}
