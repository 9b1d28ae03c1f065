// Pi is the area under 4 / (1 + x^2) from 0 to 1. Each work-item measures
// a strip of it, and each work-group adds its strips up in a tree.
__kernel void strips(__global float* areas, __local float* partial) {
    int me = get_local_id(0), group = get_group_id(0);
    float x = (get_global_id(0) + 0.5f) / get_global_size(0);
    partial[me] = 4 / (1 + x * x) / get_global_size(0);
    for (int half_way = get_local_size(0) / 2; half_way > 0; half_way /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < half_way) partial[me] += partial[me + half_way];
    }
    if (me == 0) {
        areas[group] = partial[0];
        printf("group %2d has %.4f\n", group, partial[0]);
    }
}

__kernel void total(__global const float* areas, int groups) {
    float sum = 0;
    for (int group = 0; group < groups; ++group) sum += areas[group];
    printf("pi is about %.5f\n", sum);
}
