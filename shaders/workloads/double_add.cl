#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The buffers are padded to whole groups.
__kernel void double_add(__global const double* a, __global const double* b, __global double* sum) {
    const size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
}
