// Each kernel is launched with exactly one work-item an element.

__kernel void fused(float a, float b, __global const float* x, __global const float* y,
                    __global const float* z, __global float* out) {
    size_t i = get_global_id(0);
    out[i] = (a * x[i] + y[i]) * z[i] - b * x[i];
}

// One operator a kernel, as an array library without fusion runs an expression.

__kernel void scale(float a, __global const float* x, __global float* out) {
    size_t i = get_global_id(0);
    out[i] = a * x[i];
}

__kernel void add(__global const float* x, __global float* out) {
    size_t i = get_global_id(0);
    out[i] += x[i];
}

__kernel void subtract(__global const float* x, __global float* out) {
    size_t i = get_global_id(0);
    out[i] -= x[i];
}

__kernel void multiply(__global const float* x, __global float* out) {
    size_t i = get_global_id(0);
    out[i] *= x[i];
}
