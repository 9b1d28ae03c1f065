#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// A grid-stride loop, so that any global size covers any length.
__kernel void double_add(__global const double* a, __global const double* b, __global double* sum,
                         ulong length) {
    for (ulong i = get_global_id(0); i < length; i += get_global_size(0)) sum[i] = a[i] + b[i];
}
