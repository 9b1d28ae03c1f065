// Kernels that `fragpu bench clc` runs as they are, on fragpu and on OpenCL. A work-item has one element.

__kernel void add(__global uint* out, __global const uint* values) {
    const size_t i = get_global_id(0);
    out[i] += values[i];
}

__kernel void histogram(__global uint* out, __global const uint* values) {
    atomic_inc(&out[values[get_global_id(0)] % 1024]);
}

// The values are a permutation.
__kernel void scatter(__global uint* out, __global const uint* values) {
    const uint i = get_global_id(0);
    out[values[i]] = i;
}

// One sum for each group of 256.
__kernel void tree_sum(__global uint* out, __global const uint* values) {
    __local uint sums[256];
    const uint me = get_local_id(0);
    sums[me] = values[get_global_id(0)];
    for (uint step = 128; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step) sums[me] += sums[me + step];
    }
    if (me == 0) out[get_group_id(0)] = sums[0];
}
