// The five-point Laplacian, with zeros outside the grid.
__kernel void stencil(__global const float* restrict a, __global float* restrict out, int rows, int cols) {
    const int col = get_global_id(0), row = get_global_id(1);
    if (col >= cols || row >= rows) return;
    const int at = row * cols + col;
    const float north = row > 0 ? a[at - cols] : 0, south = row + 1 < rows ? a[at + cols] : 0;
    const float west = col > 0 ? a[at - 1] : 0, east = col + 1 < cols ? a[at + 1] : 0;
    out[at] = north + south + west + east - 4 * a[at];
}
