// The global size is rounded up to whole groups, so some work-items have no element.
__kernel void vector_add(__global const float* a, __global const float* b, __global float* c, int length) {
    const int i = get_global_id(0);
    if (i >= length) return;
    c[i] = a[i] + b[i];
}
