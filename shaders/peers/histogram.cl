// Each kernel is launched with exactly one work-item an element.

__kernel void clear(__global uint* counts) { counts[get_global_id(0)] = 0; }

// Of values from 0 to 1.
__kernel void count(__global const float* x, int bins, __global uint* counts) {
    const float value = x[get_global_id(0)];
    if (value >= 0 && value <= 1) atomic_inc(&counts[min((int)(value * bins), bins - 1)]);
}
