__kernel void run(__global float* restrict out, __global const float* restrict points,
                  __constant float* centres, int n, int count, int axes) {
    const int i = get_global_id(0);
    if (i >= n) return;
    float least = INFINITY;
    for (int centre = 0; centre < count; ++centre) {
        float squared = 0;
        for (int axis = 0; axis < axes; ++axis) {
            const float apart = points[i * axes + axis] - centres[centre * axes + axis];
            squared += apart * apart;
        }
        if (squared < least) least = squared;
    }
    out[i] = least;
}
