// Kernels that `fragpu bench clc` and `fragpu bench platform` run as they are, on fragpu and on OpenCL.

// Affine stores.

__kernel void add_words(__global float* out, __global const float* x, int n) {
    const int i = get_global_id(0);
    if (i < n) out[i] = x[i] + x[n + i];
}

__kernel void stride_words(__global float* out, __global const float* x, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = x[i] + x[n + i];
}

__kernel void add_bytes(__global uchar* out, __global const uchar* x, int n) {
    const int i = get_global_id(0);
    if (i < n) out[i] = x[i] + x[n + i];
}

__kernel void stride_bytes(__global uchar* out, __global const uchar* x, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = x[i] + x[n + i];
}

// It touches one row of a large square.
__kernel void one_row(__global float* out, __global const float* x, int n) {
    out[n / 2 * n + get_global_id(0)] += x[get_global_id(0)];
}

// Products of two squares, which are one after the other in `x`.

__kernel void plain_product(__global float* out, __global const float* x, int n) {
    const int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += x[row * n + k] * x[(n + k) * n + column];
    out[row * n + column] = sum;
}

__kernel void tiled_product(__global float* out, __global const float* x, int n) {
    __local float left[16][16], right[16][16];
    const int across = get_local_id(0), down = get_local_id(1);
    const int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int first = 0; first < n; first += 16) {
        left[down][across] = x[row * n + first + across];
        right[down][across] = x[(n + first + down) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k) sum += left[down][k] * right[k][across];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + column] = sum;
}

// Local memory, in groups of 256.

__kernel void tree_sum(__global float* out, __global const float* x, int n) {
    __local float sums[256];
    const int me = get_local_id(0);
    sums[me] = get_global_id(0) < n ? x[get_global_id(0)] : 0;
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step) sums[me] += sums[me + step];
    }
    if (me == 0) out[get_group_id(0)] = sums[0];
}

// Each item first sums many elements, as in most libraries.
__kernel void stride_tree_sum(__global float* out, __global const float* x, int n) {
    __local float sums[256];
    const int me = get_local_id(0);
    float sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) sum += x[i];
    sums[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 128; step > 0; step /= 2) {
        if (me < step) sums[me] += sums[me + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0) out[get_group_id(0)] = sums[0];
}

__kernel void doubling_scan(__global float* out, __global const float* x, int n) {
    __local float sums[256];
    const int me = get_local_id(0), i = get_global_id(0);
    sums[me] = i < n ? x[i] : 0;
    for (int step = 1; step < get_local_size(0); step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const float before = me >= step ? sums[me - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] += before;
    }
    if (i < n) out[i] = sums[me];
}

// An exclusive scan, up a tree and down again. An item has two elements.
__kernel void tree_scan(__global float* out, __global const float* x, int n) {
    __local float sums[512];
    const int me = get_local_id(0), i = 2 * get_global_id(0);
    sums[2 * me] = x[i];
    sums[2 * me + 1] = x[i + 1];
    for (int span = 1; span < 512; span *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < 256 / span) sums[span * (2 * me + 2) - 1] += sums[span * (2 * me + 1) - 1];
    }
    if (me == 0) sums[511] = 0;
    for (int span = 256; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < 256 / span) {
            const int left = span * (2 * me + 1) - 1, right = left + span;
            const float lower = sums[left];
            sums[left] = sums[right];
            sums[right] += lower;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = sums[2 * me];
    out[i + 1] = sums[2 * me + 1];
}

// Seven points of a row, which has three more on either side.
__kernel void haloed_row(__global float* out, __global const float* x, int n) {
    __local float tile[256 + 6];
    const int me = get_local_id(0), i = get_global_id(0);
    tile[me] = x[i];
    if (me < 6) tile[me + 256] = x[i + 256];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < 7; ++k) sum += (k + 1) * tile[me + k];
    if (i < n) out[i] = sum;
}

// Five points of a square, clamped at its edges. The group loads its tile together.
__kernel void haloed_grid(__global float* out, __global const float* x, int n) {
    __local float tile[18][18];
    const int left = 16 * get_group_id(0) - 1, top = 16 * get_group_id(1) - 1;
    for (int r = get_local_id(1); r < 18; r += 16) {
        for (int c = get_local_id(0); c < 18; c += 16)
            tile[r][c] = x[clamp(top + r, 0, n - 1) * n + clamp(left + c, 0, n - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const int r = get_local_id(1) + 1, c = get_local_id(0) + 1;
    out[(top + r) * n + left + c] =
        tile[r - 1][c] + tile[r + 1][c] + tile[r][c - 1] + tile[r][c + 1] - 4 * tile[r][c];
}

// Stores where the data says. `x` is a permutation.

__kernel void global_count(__global uint* out, __global const uint* x, int n) {
    if (get_global_id(0) < n) atomic_inc(&out[x[get_global_id(0)] % 1024]);
}

__kernel void local_count(__global uint* out, __global const uint* x, int n) {
    __local uint counts[256];
    const int me = get_local_id(0);
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&counts[x[i] % 256]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&out[me], counts[me]);
}

__kernel void scatter(__global uint* out, __global const uint* x, int n) {
    if (get_global_id(0) < n) out[x[get_global_id(0)]] = get_global_id(0);
}
