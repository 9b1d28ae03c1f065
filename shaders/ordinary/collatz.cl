__kernel void run(__global float* restrict out, int n) {
    const int i = get_global_id(0);
    if (i >= n) return;
    int steps = 0;
    for (uint value = i % 65536 + 1; value != 1; ++steps) value = value % 2 == 0 ? value / 2 : 3 * value + 1;
    out[i] = steps;
}
