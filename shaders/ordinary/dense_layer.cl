__kernel void run(__global float* restrict out, __global const float* restrict x,
                  __global const float* restrict weights, __global const float* restrict bias, int batch,
                  int inputs, int outputs) {
    const int unit = get_global_id(0), item = get_global_id(1);
    if (unit >= outputs || item >= batch) return;
    float sum = bias[unit];
    for (int k = 0; k < inputs; ++k) sum += x[item * inputs + k] * weights[k * outputs + unit];
    out[item * outputs + unit] = fmax(sum, 0);
}
