// One step of an elementary cellular automaton, in two ways. Work-item k has cell k + 1. The buffers are
// padded to whole groups and two more cells, and all from the last cell on are 0.

__kernel void plain(__global const int* restrict cells, __global int* restrict next, int length, int rule) {
    const size_t k = get_global_id(0);
    const int pattern = cells[k] << 2 | cells[k + 1] << 1 | cells[k + 2];
    const int is_inner = k + 2 < length;
    next[k + 1] = (rule >> pattern) & is_inner;
}

// A group stages its cells, and a neighbour on either side, in `tile`.
__kernel void tiled(__global const int* cells, __global int* next, int length, int rule, __local int* tile) {
    const int cell = get_global_id(0) + 1;
    const int slot = get_local_id(0) + 1;

    tile[slot] = cells[cell];
    if (slot == 1) tile[0] = cells[cell - 1];
    if (slot == get_local_size(0)) tile[slot + 1] = cells[cell + 1];
    barrier(CLK_LOCAL_MEM_FENCE);

    if (cell < length - 1)
        next[cell] = (rule >> (tile[slot - 1] << 2 | tile[slot] << 1 | tile[slot + 1])) & 1;
}
