// This work-item's place along an axis. The last group moves back to end at the edge, so that no work-item
// needs a bounds test. Where it overlaps its neighbour, both store the same value.
int place(uint axis, int extent) {
    return min((int)(get_group_id(axis) * get_local_size(axis)), extent - (int)get_local_size(axis)) +
           (int)get_local_id(axis);
}

// The five-point Laplacian, with zeros outside the grid.
__kernel void stencil(__global const float* restrict a, __global float* restrict out, int rows, int cols) {
    const int col = place(0, cols), row = place(1, rows);
    const int at = row * cols + col;
    const float north = row > 0 ? a[at - cols] : 0, south = row + 1 < rows ? a[at + cols] : 0;
    const float west = col > 0 ? a[at - 1] : 0, east = col + 1 < cols ? a[at + 1] : 0;
    out[at] = north + south + west + east - 4 * a[at];
}
