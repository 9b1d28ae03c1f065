__kernel void run(__global float* restrict out, __global const int* restrict starts,
                  __global const int* restrict columns, __global const float* restrict values,
                  __global const float* restrict x, int n) {
    const int row = get_global_id(0);
    if (row >= n) return;
    const int end = starts[row + 1];
    float sum = 0;
    for (int at = starts[row]; at < end; ++at) sum += values[at] * x[columns[at]];
    out[row] = sum;
}
