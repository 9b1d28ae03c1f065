__kernel void run(__global uchar* restrict out, __global const uchar* restrict front,
                  __global const uchar* restrict back, int weight, int n) {
    const int i = get_global_id(0);
    if (i < n) out[i] = (front[i] * weight + back[i] * (256 - weight)) >> 8;
}
