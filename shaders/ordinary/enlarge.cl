__kernel void run(__global float* restrict out, __global const float* restrict image, int side, int n) {
    const int col = get_global_id(0), row = get_global_id(1);
    if (col < n && row < n) out[row * n + col] = image[row / 2 * side + col / 2];
}
