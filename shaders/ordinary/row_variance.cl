__kernel void run(__global float* restrict out, __global const float* restrict table, int rows, int cols) {
    const int row = get_global_id(0);
    if (row >= rows) return;
    __global const float* line = table + row * cols;
    float mean = 0, squares = 0;
    for (int col = 0; col < cols; ++col) mean += line[col];
    mean /= cols;
    for (int col = 0; col < cols; ++col) squares += (line[col] - mean) * (line[col] - mean);
    out[row] = squares / cols;
}
