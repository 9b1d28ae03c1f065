// A ripple tank: waves pass through two slits in a wall, and interfere.
__kernel void waves(__global const float* before, __global const float* now, __global float* next,
                    __global float4* picture, int width, int height, int step, float pitch, int slits_apart) {
    int x = get_global_id(0), y = get_global_id(1), at = y * width + x;
    float around = now[y * width + max(x - 1, 0)] + now[y * width + min(x + 1, width - 1)] +
                   now[max(y - 1, 0) * width + x] + now[min(y + 1, height - 1) * width + x];

    // Friction near the sides keeps them from reflecting.
    int to_side = min(min(x, width - 1 - x), min(y, height - 1 - y));
    float friction = 0.012f * max(16 - to_side, 0);
    float level = now[at] + (1 - friction) * (now[at] - before[at]) + 0.25f * (around - 4 * now[at]);

    int from_slit = abs(y - height / 2) - slits_apart / 2;
    bool is_wall = x / 2 == width / 8 && abs(from_slit) > 3;
    if (x == 20 && y == height / 2) level += 4 * sin(pitch * step);
    next[at] = is_wall ? 0 : level;

    float3 water = (float3)(0.02f, 0.1f, 0.22f) + fmax(level, 0) * (float3)(0.5f, 1.6f, 1.7f) +
                   fmax(-level, 0) * (float3)(0.7f, -0.1f, 0.9f);
    picture[at] = (float4)(is_wall ? (float3)(1, 0.85f, 0.5f) : water, 1);
}
