// The peers of the rows on arrays with axes. Each array is `side` by `side`.

__kernel void add_row(__global float* restrict out, __global const float* restrict x,
                      __global const float* restrict line, int side) {
    const int col = get_global_id(0), row = get_global_id(1);
    out[row * side + col] = x[row * side + col] + line[col];
}

__kernel void add_column(__global float* restrict out, __global const float* restrict x,
                         __global const float* restrict line, int side) {
    const int col = get_global_id(0), row = get_global_id(1);
    out[row * side + col] = x[row * side + col] + line[row];
}

// Of the interior.
__kernel void stencil(__global float* restrict out, __global const float* restrict x, int side) {
    const int col = get_global_id(0), row = get_global_id(1), at = (row + 1) * side + col + 1;
    if (col < side - 2 && row < side - 2)
        out[row * (side - 2) + col] = x[at - side] + x[at + side] + x[at - 1] + x[at + 1] - 4 * x[at];
}

float over_group(__local float* shared, float own, bool takes_greatest) {
    const int member = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[member] = own;
    for (int half_size = get_local_size(0) / 2; half_size > 0; half_size /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (member < half_size) {
            const float a = shared[member], b = shared[member + half_size];
            shared[member] = takes_greatest ? fmax(a, b) : a + b;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return shared[0];
}

// A work-group for each row.
__kernel void softmax(__global float* restrict out, __global const float* restrict x, int side) {
    __local float shared[256];
    const int first = get_global_id(1) * side + get_local_id(0), end = (get_global_id(1) + 1) * side,
              step = get_local_size(0);
    float greatest = -INFINITY, total = 0;
    for (int at = first; at < end; at += step) greatest = fmax(greatest, x[at]);
    greatest = over_group(shared, greatest, true);
    for (int at = first; at < end; at += step) total += exp(x[at] - greatest);
    total = over_group(shared, total, false);
    for (int at = first; at < end; at += step) out[at] = exp(x[at] - greatest) / total;
}

// With zeros outside.
__kernel void convolve(__global float* restrict out, __global const float* restrict x, __constant float* taps,
                       int side) {
    const int col = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int j = -4; j <= 4; ++j) {
        for (int k = -4; k <= 4; ++k) {
            if ((uint)(row + j) < side && (uint)(col + k) < side)
                sum += taps[(4 - j) * 9 + 4 - k] * x[(row + j) * side + col + k];
        }
    }
    out[row * side + col] = sum;
}

// A row for each work-item.
__kernel void sparse_product(__global float* restrict out, __global const int* restrict starts,
                             __global const int* restrict columns, __global const float* restrict values,
                             __global const float* restrict x, int side) {
    const int row = get_global_id(1) * side + get_global_id(0), end = starts[row + 1];
    float sum = 0;
    for (int at = starts[row]; at < end; ++at) sum += values[at] * x[columns[at]];
    out[row] = sum;
}
