// One step of an elementary cellular automaton. Work-item k has cell k + 1: the two ends are never
// written. A group stages its cells, and a neighbour on either side, in `tile`.
__kernel void automaton(__global const int* cells, __global int* next, int length, int rule,
                        __local int* tile) {
    const int cell = get_global_id(0) + 1;
    const int slot = get_local_id(0) + 1;

    tile[slot] = cell < length ? cells[cell] : 0;
    if (slot == 1) tile[0] = cells[cell - 1];
    if (slot == get_local_size(0)) tile[slot + 1] = cell + 1 < length ? cells[cell + 1] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (cell < length - 1)
        next[cell] = (rule >> (tile[slot - 1] << 2 | tile[slot] << 1 | tile[slot + 1])) & 1;
}
