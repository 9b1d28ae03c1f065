#define BINS 64

// Each work-group counts its samples in local memory, and adds its counts to the bins.
__kernel void count(__global const uchar* samples, __global uint* bins) {
    __local uint own[BINS];
    int me = get_local_id(0);
    if (me < BINS) own[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&own[samples[get_global_id(0)] * BINS / 256]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < BINS) atomic_add(&bins[me], own[me]);
}

// Draws the bins as bars. The tallest reaches the top.
__kernel void draw(__global const uint* bins, __global uint* chart, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    uint tallest = 0;
    for (int bin = 0; bin < BINS; ++bin) tallest = max(tallest, bins[bin]);
    uint count = bins[x * BINS / width];
    bool is_gap = (x + 1) * BINS % width < BINS;
    chart[y * width + x] = !is_gap && count * height > (height - 1 - y) * tallest ? count + tallest / 3 : 0;
}
